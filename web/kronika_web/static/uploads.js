// A chosen file is sent at once, and its reading follows the choices made beside it.
"use strict";
(() => {
  let asked = 0, timer;
  async function reread(form) {
    const body = new URLSearchParams(new FormData(form)), question = ++asked;
    body.set("preview", "page");
    const html = await (await fetch(location.href, { method: "POST", body })).text();
    if (question !== asked) return;
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const part of form.querySelectorAll("[data-reading]")) part.replaceWith(page.getElementById(part.id) ?? part);
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.form?.matches(".keeper")) return;
    clearTimeout(timer);
    timer = setTimeout(() => reread(target.form), 200);
  });
  document.addEventListener("change", ({ target }) => {
    if (target.matches(".chooser [type=file]") && target.files.length) target.form.requestSubmit();
  });
  for (const type of ["pointerover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const hexes = target.closest?.(".legend-row")?.dataset.hexes.split(" ");
      for (const shape of hexes ? document.querySelectorAll(".picture [data-hex]") : []) {
        shape.classList.toggle("lit", hexes.includes(shape.dataset.hex));
      }
    });
  }
  document.querySelectorAll(".keeper[data-drafted]").forEach(reread);
})();
