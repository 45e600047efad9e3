// What is typed into a form stays in this tab until that form has been played.
// It is put back before any other script runs. One that brings a form in later sends it "arrived",
// and one that plays a form's typing through another form sends it "spent".
"use strict";
(() => {
  const { here, outcome, answered } = document.body.dataset;
  const page = location.pathname + (here.includes("?") ? here.slice(here.indexOf("?")) : "");
  const read = (key) => JSON.parse(sessionStorage.getItem(key));
  const ticked = (control) => ["checkbox", "radio"].includes(control.type);
  // A control named "id" or "elements" hides the form's own property.
  const idOf = (form) => form.getAttribute("id");
  const controlsOf = (form) => [...document.querySelectorAll("input, select, textarea")]
    .filter((one) => one.form === form && one.name && !["file", "password"].includes(one.type));
  const keeps = (form) => form && idOf(form) && !form.matches("[data-auto]");

  function keyOf(form) {
    const where = form.matches("#box, .anywhere") ? location.pathname.replace(/[^/]*$/, "") : page;
    return `draft ${where} ${idOf(form)} ${form.dataset.occasion ?? ""}`;
  }

  function slotOf(control, controls) {
    const namesakes = controls.filter((one) => one.name === control.name);
    return `${control.name} ${ticked(control) ? control.value : namesakes.indexOf(control)}`;
  }

  function held(control) {
    if (control.multiple && control.options) return [...control.selectedOptions].map((one) => one.value);
    return ticked(control) ? control.checked : control.value;
  }

  function put(control, value) {
    if (ticked(control)) control.checked = value;
    else if (!control.options) control.value = value;
    else if (control.multiple) for (const one of control.options) one.selected = value.includes(one.value);
    else if ([...control.options].some((one) => one.value === value)) control.value = value;
  }

  // Only what was touched is kept, so that the rest of a sheet follows the campaign.
  function keep({ target }) {
    if (!keeps(target.form) || target.readOnly) return;
    const controls = controlsOf(target.form), key = keyOf(target.form), draft = read(key) ?? {};
    const touched = controls.filter((one) => one === target || (target.type === "radio" && one.name === target.name));
    for (const one of touched) draft[slotOf(one, controls)] = held(one);
    sessionStorage.setItem(key, JSON.stringify(draft));
  }

  function restore(form) {
    const draft = keeps(form) && read(keyOf(form));
    if (!draft) return;
    const controls = controlsOf(form);
    for (const one of controls) {
      const slot = slotOf(one, controls);
      if (slot in draft) put(one, draft[slot]);
    }
    form.dataset.drafted = "";
  }

  document.addEventListener("input", keep);
  document.addEventListener("change", keep);
  for (const type of ["reset", "spent"]) {
    document.addEventListener(type, ({ target }) => sessionStorage.removeItem(keyOf(target)), true);
  }
  document.addEventListener("arrived", ({ target }) => [target, ...target.querySelectorAll("form")]
    .filter((one) => one.tagName === "FORM").forEach(restore), true);
  addEventListener("submit", ({ target: form, defaultPrevented }) => {
    if (defaultPrevented || !keeps(form)) return;
    if (form.getAttribute("method") !== "post") sessionStorage.removeItem(keyOf(form));
    else sessionStorage.setItem("sent", JSON.stringify({ key: keyOf(form), id: idOf(form) }));
  });

  // A form that got no answer, as when the server had stopped, keeps its typing.
  const sent = read("sent");
  if (sent && outcome === "done" && answered === sent.id) sessionStorage.removeItem(sent.key);
  sessionStorage.removeItem("sent");
  [...document.forms].forEach(restore);
})();
