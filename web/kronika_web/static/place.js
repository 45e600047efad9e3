// When a page is drawn again, its reader is back where he was, with the outcome in sight.
"use strict";
const Place = (() => {
  const $ = (selector, root = document) => root.querySelector(selector);
  const folds = () => [...document.querySelectorAll("details")];
  const top = (element) => element.getBoundingClientRect().top;
  const pageNow = () => new URL(document.body.dataset.here || "./", location.href).href;

  // Its words would not do for a name, since they change with the language.
  function nameOf(fold) {
    const holder = fold.closest("[id]"), inner = $("form[id]", fold);
    if (holder === fold) return fold.id;
    const kin = [...(holder ?? document).querySelectorAll("details")]
      .filter((one) => $("form[id]", one) === inner);
    return `${(inner ?? holder)?.getAttribute("id")} ${kin.indexOf(fold)}`;
  }

  let anchor = null; // the form that was sent, which stays put though the page above it grows
  document.addEventListener("submit", ({ target }) => { anchor = target; });
  addEventListener("pagehide", () => sessionStorage.setItem("place", JSON.stringify({
    page: pageNow(),
    scroll: scrollY,
    anchor: anchor?.offsetParent && [anchor.getAttribute("id"), top(anchor)],
    folds: Object.fromEntries(folds().map((fold) => [nameOf(fold), fold.open])),
  })));

  function unfold(element) {
    for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }

  // Firefox would put the caret before what is typed.
  function enter(control) {
    control.focus({ preventScroll: true });
    if (control.matches("input") && control.selectionStart !== null) control.setSelectionRange(control.value.length, control.value.length);
  }

  function float(feedback) {
    const close = Object.assign(document.createElement("button"), {
      type: "button", className: "close", textContent: "×", ariaLabel: document.body.dataset.close,
    });
    close.dataset.dismiss = "";
    feedback.prepend(close);
    feedback.classList.add("afloat");
  }

  const was = JSON.parse(sessionStorage.getItem("place")), feedback = $("#feedback");
  const target = !feedback && location.hash && document.getElementById(location.hash.slice(1)); // of a link to a part of the page
  const back = !target && was?.page === pageNow();
  for (const fold of folds()) {
    // A fold that the page itself opens, such as the next step of a guide, is not shut again.
    if (back || fold.id === "console") fold.open ||= Boolean(was?.folds[nameOf(fold)]);
  }
  if (!back) document.querySelectorAll("main form[data-drafted]").forEach(unfold);
  if (feedback || target) unfold(feedback || target);
  if (target) target.scrollIntoView();
  if (back) {
    const adrift = feedback?.parentElement.tagName === "MAIN" && was.scroll > top(feedback) + scrollY;
    if (adrift) float(feedback);
    const form = was.anchor && document.getElementById(was.anchor[0]);
    scrollTo(0, form?.offsetParent ? scrollY + top(form) - was.anchor[1] : was.scroll);
  }
  if (feedback) {
    const form = feedback.closest("form");
    enter($("[aria-invalid]") ?? (form && $("[data-first]", form)) ?? feedback);
    if (!feedback.closest(".afloat, #dock")) {
      feedback.scrollIntoView({ block: feedback.offsetHeight < innerHeight - 100 ? "nearest" : "start" });
    }
  }
  return { enter };
})();
