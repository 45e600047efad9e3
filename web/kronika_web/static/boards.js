// The boards' keys, and where the page stands after one is played.
"use strict";
(() => {
  const $ = (selector, root = document) => root.querySelector(selector);
  const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
  const firstField = (root) => $("[data-first]", root) ?? $("input:not([type=hidden]), select, button", root);

  document.addEventListener("keydown", (event) => {
    if (event.target.closest("input, select, textarea") || event.ctrlKey || event.metaKey || event.altKey || $("#aside").open) return;
    const board = /^[1-9]$/.test(event.key) && $$(".board")[event.key - 1];
    if (board) {
      event.preventDefault();
      firstField(board).focus();
    }
  });

  // The odds come later, so a board is put at the top, with its round and its initiative in sight.
  const feedback = $("#feedback"), board = feedback?.closest(".board");
  if (board && feedback.getBoundingClientRect().bottom - board.getBoundingClientRect().top < innerHeight - 100) board.scrollIntoView();
})();
