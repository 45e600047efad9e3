// Conveniences on top of plain links and forms: previews, explanations, keys and news.
"use strict";
const Table = (() => {
  const $ = (selector, root = document) => root.querySelector(selector);
  const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
  const on = (type, selector, handle) => document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
  const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
  let typing = false; // a reload would lose something
  let lost = false; // the server did not answer when last asked

  function announce(text) {
    $("#news span").textContent = text;
    $("#news").hidden = false;
  }

  // The answer to the newest question that was asked under this key; older ones give null.
  const newest = new Map();
  async function ask(key, address, options) {
    const question = Symbol();
    newest.set(key, question);
    try {
      const text = await (await fetch(address, options)).text();
      return newest.get(key) === question ? text : null;
    } catch {
      return null; // `watch` reports a server that has stopped
    }
  }

  const timers = new Map();
  function soon(key, work) {
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(work, 150));
  }

  // Forms

  async function preview(form) {
    const body = new URLSearchParams(new FormData(form));
    body.set("preview", "alone");
    const unready = $$("[required]", form).every((field) => !field.value.trim());
    const waits = unready && $("[required]", form) && !body.get("cr") && !body.get("unit");
    if (waits) newest.delete(form);
    const html = waits ? "" : await ask(form, location.href, { method: "POST", body });
    if (html === null) return;
    $(".preview", form).replaceChildren(...parsed(html).body.childNodes);
    form.dispatchEvent(new Event("previewed", { bubbles: true }));
  }

  on("input", "form[method=post], textarea", () => { typing = true; });
  on("input", "form[data-live]", (form) => soon(form, () => preview(form)));
  on("reset", "form[data-live]", (form) => soon(form, () => preview(form)));
  on("change", "form[data-auto]", (form) => form.requestSubmit());
  on("submit", "form[method=post]", (form, event) => {
    if (event.submitter?.name === "preview") {
      event.preventDefault();
      $(".entry #feedback", form)?.remove(); // it told of something else
      preview(form);
    } else if (lost) {
      event.preventDefault(); // the browser would put its own error in place of the page
      $("#news").animate({ opacity: [0.2, 1] }, { duration: 300, iterations: 2 });
    } else if (document.body.classList.contains("sending")) {
      event.preventDefault();
    } else {
      document.body.classList.add("sending");
      setTimeout(() => document.body.classList.remove("sending"), 5000);
    }
  });
  // The next page can load between two clicks, or under a held key, with a fresh form in place.
  on("click", "form[method=post] button, button[form]", (_button, event) => event.detail > 1 && event.preventDefault());
  on("keydown", "form[method=post] :is(input, button)", (_control, event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  });
  addEventListener("pageshow", () => document.body.classList.remove("sending"));

  // Ticks, or else clears, the boxes with the values that it lists, or all in its group.
  on("click", "[data-all]", (button) => {
    const values = JSON.parse(button.dataset.all || "null");
    const boxes = $$("[type=checkbox]", button.closest("fieldset, form")).filter((box) => values?.includes(box.value) ?? true);
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) Object.assign(box, { checked }).dispatchEvent(new Event("input", { bubbles: true }));
  });

  on("click", "[data-copy]", async (button) => {
    const source = document.getElementById(button.dataset.copy);
    source.select();
    // A tablet on the home network has no clipboard API, which needs HTTPS.
    if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.done;
  });

  on("input", "#line", (input) => soon(input, async () => {
    const found = await ask(input, `complete?${new URLSearchParams({ line: input.value })}`);
    if (found) $("#completions").replaceChildren(...JSON.parse(found).map(([line, hint]) => new Option(hint, line)));
  }));
  on("click", "[data-dismiss]", (link, event) => {
    event.preventDefault();
    link.parentElement.remove();
  });

  on("click", ".menu", (button) => { button.ariaExpanded = button.ariaExpanded !== "true"; });

  // Explanations

  async function load(holder, address) {
    const html = await ask(holder, address);
    if (html) holder.replaceChildren(...($("#document", parsed(html))?.childNodes ?? []));
    return Boolean(html);
  }

  async function explain(address) {
    document.body.classList.add("waiting");
    if (await load($("#aside > div"), address)) {
      if (!$("#aside").open) $("#aside").showModal();
      $("#aside").scrollTop = 0;
    }
    document.body.classList.remove("waiting");
  }

  on("click", "a.why, a.aside", (link, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    explain(link.href);
  });
  on("click", "#aside", (dialog, event) => event.target === dialog && dialog.close());

  // Keys

  const firstField = (root) => $("[data-first]", root) ?? $("input:not([type=hidden]), select, button", root);
  document.addEventListener("keydown", (event) => {
    const field = event.target.closest("input, select, textarea");
    if (field && event.key === "Escape") return field.blur();
    if (field?.form && event.key === "Enter" && (field.tagName === "SELECT" || event.ctrlKey)) {
      event.preventDefault();
      return $("button:not([form])", field.form)?.click();
    }
    if (field || event.ctrlKey || event.metaKey || event.altKey || $("#aside").open) return;
    const place = event.key === "/" && $("#box");
    if (place) {
      event.preventDefault();
      if (place.id === "box") $("#console").open = true;
      firstField(place).focus();
    }
  });

  // Play from the shell, or from another window

  async function look() {
    if (!document.hidden && !document.body.classList.contains("sending")) {
      try {
        const news = await (await fetch(document.body.dataset.news)).json();
        lost = false;
        if (news.head === Number(document.body.dataset.head)) $("#news").hidden = true;
        else if (typing || $("#aside").open || !getSelection().isCollapsed) announce(news.text);
        else if (!document.body.classList.contains("sending")) location.reload();
      } catch {
        lost = true;
        announce(document.body.dataset.lost);
      }
    }
  }
  const watch = () => look().then(() => setTimeout(watch, 1500));
  addEventListener("focus", look); // back from the terminal, where Kronika may have been stopped

  // A reload then neither sends a form again nor repeats its outcome.
  history.replaceState(null, "", document.body.dataset.here);
  typing = document.body.dataset.outcome === "refused";
  $$("form[data-live=always], form[data-live][data-drafted]").forEach(preview);
  $$("[data-load]").forEach((holder) => load(holder, holder.dataset.load));
  setTimeout(watch, 1500);
  return { $, $$, on, parsed, ask, soon, preview }; // for a page's own script
})();
