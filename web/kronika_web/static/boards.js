// The boards: their keys, numbers that follow a declaration, and one button that plays them all.
"use strict";
(() => {
  const $ = (selector, root = document) => root.querySelector(selector);
  const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
  const idOf = (form) => form.getAttribute("id");
  const control = (form, name) => $$("[name]", form).find((one) => one.name === name);

  // Keys

  // An engagement answers to its own number, whatever waits or has ended above it.
  const boards = $$(".board"), keyed = new Map();
  for (const board of boards) {
    const number = Number(board.dataset.number);
    if (number <= 9 && !keyed.has(number)) keyed.set(number, board);
  }
  const highest = Math.max(0, ...keyed.keys());
  const spare = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((key) => !keyed.has(key)).sort((a, b) => (b > highest) - (a > highest));
  for (const board of boards) if (spare.length && ![...keyed.values()].includes(board)) keyed.set(spare.shift(), board);
  for (const [key, board] of keyed) board.prepend(Object.assign(document.createElement("kbd"), { className: "keys", textContent: key }));

  const CONTROLS = "input:not([type=hidden]), select, button";
  const firstField = (board) => $(`.waiting .question :is(${CONTROLS})`, board) ?? $("[data-first]", board) ?? $(CONTROLS, board);

  function visit(board) {
    Place.enter(firstField(board));
    board.scrollIntoView({ block: "nearest" });
    firstField(board).scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || $("dialog[open]")) return;
    const field = event.target.closest("input, select, textarea");
    const everyone = event.key === "Enter" && event.shiftKey && event.target.closest(".bout")?.querySelector("[data-everyone]");
    if (everyone) {
      event.preventDefault();
      event.stopPropagation();
      return event.repeat || everyone.click();
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key], here = boards.indexOf(event.target.closest(".board"));
    const moves = step && here >= 0 && event.target.matches("input.dice, input.few, button");
    const board = moves ? boards[here + step] : !field && /^[1-9]$/.test(event.key) && keyed.get(Number(event.key));
    if (board) {
      event.preventDefault();
      visit(board);
    }
  }, true);

  // Lists and numbers that follow what is chosen

  function keepLegal(form) {
    for (const option of $$("option[data-needs]", form)) {
      const [name, values] = JSON.parse(option.dataset.needs);
      option.hidden = option.disabled = !values.includes(control(form, name).value);
    }
    for (const list of $$("select:has([data-needs])", form)) {
      if (list.selectedOptions[0]?.disabled) list.value = $("option:not([disabled])", list).value;
    }
    for (const row of $$("tr[data-fighter]", form)) {
      const rules = $$("option:checked[title]", row).map((option) => option.title).join(" ");
      const told = $(".rule", row) ?? (rules && row.appendChild(Object.assign(document.createElement("td"), { className: "rule" })));
      if (told) told.textContent = rules;
    }
  }

  const newest = new Map();
  async function refigure(form) {
    const lists = $$("select, [name=command], [name$=':named']", form).filter((one) => one.value);
    const query = String(new URLSearchParams(lists.map((one) => [one.name, one.value])));
    newest.set(form, query);
    const figures = await fetch(`figures?${query}`).then((answer) => answer.json(), () => ({}));
    if (newest.get(form) !== query) return;
    for (const link of $$("[data-figure]", form)) {
      if (link.dataset.figure in figures) [link.textContent, link.title, link.href] = figures[link.dataset.figure];
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.tagName !== "SELECT" || !target.closest(".bout")) return;
    keepLegal(target.form);
    if ($("[data-figure]", target.form)) refigure(target.form);
  }, true);

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.amends, .awaited a");
    if (link) {
      event.preventDefault();
      const place = document.getElementById(link.getAttribute("href").slice(1));
      place.closest("details")?.setAttribute("open", "");
      visit(place);
    }
  });

  // One button for all the boards of a bout

  const gathered = (form) => $$(".gathered", form.closest(".bout")).map((one) => one.closest("form")).filter((one) => one !== form);
  for (const form of $$("form.gathers")) {
    form.addEventListener("formdata", ({ formData }) => {
      for (const board of gathered(form)) {
        // What answers the last round has the same names as what is typed ahead for the next.
        const mark = board.closest(".question") ? ":due-" : ":";
        for (const [name, value] of new FormData(board)) {
          if (name.includes(":") && !name.endsWith(":named")) formData.append(name.replace(":", mark), value);
        }
      }
    });
    if (form.dataset.live) {
      const foresee = () => Table.soon(form, () => Table.preview(form));
      for (const board of gathered(form)) board.addEventListener("input", foresee);
      if (gathered(form).some((board) => "drafted" in board.dataset)) foresee();
    }
    // An engagement's typing goes with its round, so one that only waited keeps it.
    const { outcome, answered } = document.body.dataset;
    if (outcome !== "done" || answered !== idOf(form)) continue;
    for (const board of gathered(form)) if (!board.dataset.occasion) board.reset();
  }

  for (const form of $$(".bout form")) {
    keepLegal(form);
    if ($("[data-figure]", form) && $$("[data-fighter] select", form).some((list) => list.value)) refigure(form);
  }
  $$(".more").forEach((fold) => { fold.open ||= $$("input, select", fold).some((one) => one.value); });

  // After a round its board stays in sight, and whatever it left waiting is next.
  const played = $("#feedback.done")?.closest(".board");
  if (played && firstField(played)) visit(played);
  if (played) $("#feedback").scrollIntoView({ block: "nearest" });
})();
