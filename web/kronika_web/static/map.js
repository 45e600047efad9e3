// Pan and zoom. The player's copy holds this script too, so it asks the server for nothing.
"use strict";
(() => {
  const viewport = document.querySelector(".viewport");
  if (!viewport) return;
  const CLOSEST = 180; // the narrowest view, in the map's own units
  const pointers = new Map();
  let view = null; // [x, y, width, height], or null for the whole map
  let dragged = 0;

  const svg = () => viewport.querySelector("svg");
  const whole = () => (svg().dataset.whole ??= svg().getAttribute("viewBox")).split(" ").map(Number);
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function show(next) {
    const [left, top, width, height] = whole();
    view = next && [
      clamp(next[0], left - next[2] / 2, left + width - next[2] / 2),
      clamp(next[1], top - next[3] / 2, top + height - next[3] / 2),
      next[2],
      next[3],
    ];
    svg().setAttribute("viewBox", (view ?? whole()).join(" "));
    viewport.classList.toggle("zoomed", view !== null);
    viewport.dispatchEvent(new CustomEvent("viewed", { detail: view }));
  }

  function pan(dx, dy) {
    const [x, y, width, height] = view ?? whole();
    const scale = svg().getScreenCTM().a;
    show([x - dx / scale, y - dy / scale, width, height]);
  }

  function zoom(factor, clientX, clientY) {
    const [x, y, width, height] = view ?? whole();
    if (width / factor >= whole()[2]) return show(null);
    factor = Math.min(factor, Math.max(width / CLOSEST, 1));
    const at = clientX === undefined
      ? { x: x + width / 2, y: y + height / 2 }
      : new DOMPoint(clientX, clientY).matrixTransform(svg().getScreenCTM().inverse());
    show([at.x - (at.x - x) / factor, at.y - (at.y - y) / factor, width / factor, height / factor]);
  }

  viewport.addEventListener("wheel", (event) => {
    if (!view && event.deltaY > 0) return; // nothing to zoom out of, so the page scrolls
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.clientX, event.clientY);
  }, { passive: false });

  viewport.addEventListener("pointerdown", (event) => {
    if (!pointers.size) dragged = 0;
    if (event.button === 0) pointers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    const other = [...pointers.values()].find((one) => one.pointerId !== event.pointerId);
    dragged += apart(event, last);
    if (other) zoom(apart(event, other) / (apart(last, other) || 1), other.clientX, other.clientY);
    else if (dragged > 6) pan(event.clientX - last.clientX, event.clientY - last.clientY);
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, (event) => pointers.delete(event.pointerId));
  }

  const steps = { in: () => zoom(1.5), out: () => zoom(1 / 1.5), whole: () => show(null) };
  viewport.addEventListener("click", (event) => {
    if (event.target.dataset.zoom) steps[event.target.dataset.zoom]();
    else if (dragged > 6) event.stopImmediatePropagation(); // the end of a drag chooses no hex
  });
  const keys = {
    "+": steps.in, "=": steps.in, "-": steps.out, 0: steps.whole,
    ArrowLeft: () => pan(60, 0), ArrowRight: () => pan(-60, 0),
    ArrowUp: () => pan(0, 60), ArrowDown: () => pan(0, -60),
  };
  viewport.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  viewport.addEventListener("view", (event) => show(event.detail));
})();
