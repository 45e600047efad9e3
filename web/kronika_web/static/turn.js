// The turn's screen: no pasted orders are left behind, and reports are written as they were last time.
"use strict";
(() => {
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.id !== "end") return;
    formData.set("unkept", document.querySelector("#orders [name=text]")?.value ?? "");
    // These forms go with the turn, and what they hold would go with them.
    const typed = [...document.querySelectorAll(":is(.drawn, .post) input[name=text], #nonce [name=text]")]
      .find((one) => one.value.trim() && one.value !== one.defaultValue);
    const chosen = document.querySelector(".drawn optgroup :checked");
    formData.set("unsettled", typed?.value ?? chosen?.text ?? "");
  });

  async function tellEffects(list) {
    const name = list.value, holder = list.form.querySelector(".effects");
    const html = name && await (await fetch(`view?${new URLSearchParams({ of: "event", name })}`)).text();
    const told = new DOMParser().parseFromString(html, "text/html").getElementById("document");
    if (name === list.value) holder.replaceChildren(...(told?.childNodes ?? []));
  }
  document.addEventListener("change", ({ target }) => target.matches("[data-events]") && tellEffects(target));
  document.querySelectorAll("[data-events]").forEach(tellEffects);

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-copy-told]")) return;
    getSelection().selectAllChildren(target.parentElement.nextElementSibling);
    document.execCommand("copy"); // a tablet on the home network has no clipboard API
    target.textContent = target.dataset.done;
  });

  const KEY = "report wording";
  function reword() {
    const chosen = [...new FormData(document.getElementById("wording"))];
    for (const link of document.querySelectorAll("[data-worded] a")) {
      const address = new URL(link.href);
      for (const [name, value] of chosen) address.searchParams.set(name, value);
      link.href = address;
    }
  }

  document.addEventListener("change", ({ target }) => {
    if (target.form?.id !== "wording") return;
    localStorage.setItem(KEY, JSON.stringify({ ...JSON.parse(localStorage.getItem(KEY)), [target.name]: target.value }));
    reword();
  });

  const wording = document.getElementById("wording");
  if (wording) {
    for (const [name, value] of Object.entries(JSON.parse(localStorage.getItem(KEY)) ?? {})) wording.elements[name].value = value;
    reword();
  }
})();
