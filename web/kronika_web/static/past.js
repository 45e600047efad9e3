"use strict";
// An amendment's preview takes a while, and until it comes the last one tells of something else.
for (const [type, stale] of [["input", true], ["previewed", false]]) {
  document.addEventListener(type, ({ target }) => {
    if (!["why", "label"].includes(target.name)) target.closest(".amending form")?.querySelector(".preview").classList.toggle("stale", stale);
  });
}

// A search answers with what it has found in a moment. This asks on, until a page is full.
(async () => {
  const entries = document.getElementById("entries");
  const onward = () => document.querySelector("#onward [data-unfinished]");
  while (onward() && entries.querySelectorAll("article").length < 25) {
    const answer = await fetch(onward().href).catch(() => null);
    if (!answer?.ok) return; // the link still leads on
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const heading = page.querySelector("#entries h2");
    if (heading?.textContent === [...entries.querySelectorAll("h2")].at(-1)?.textContent) heading?.remove();
    entries.append(...page.getElementById("entries").children);
    if (entries.children.length) page.querySelector("[data-nothing]")?.remove();
    document.getElementById("onward").replaceChildren(...page.getElementById("onward").children);
  }
})();
