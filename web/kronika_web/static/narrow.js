// A table that is too wide for a phone becomes a list, in which each cell carries its column's name.
"use strict";
(() => {
  const phone = matchMedia("(max-width: 40rem)");

  function list(holder) {
    const names = [...holder.querySelectorAll("thead th")].map((head) => head.textContent.trim());
    for (const row of holder.querySelectorAll("tbody tr")) {
      for (const cell of row.cells) {
        const heads = cell.cellIndex === 0 && /\p{L}/u.test(cell.textContent); // a name needs no label
        if (names[cell.cellIndex] && !heads) cell.dataset.column = names[cell.cellIndex];
      }
    }
    holder.classList.add("listed");
  }

  function fit() {
    if (!phone.matches) return;
    const tables = [...document.querySelectorAll(".scroll:not(.listed)")];
    tables.filter((holder) => holder.scrollWidth > holder.clientWidth + 1).forEach(list);
  }

  fit();
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth === width) return; // a phone's address bar has come or gone
    width = innerWidth;
    document.querySelectorAll(".listed").forEach((holder) => holder.classList.remove("listed"));
    fit();
  });
  new MutationObserver(fit).observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
})();
