// Painting the map. The strokes gather in the form, and are drawn over the map until it is saved.
"use strict";
(() => {
  const { $, $$, on } = Table;
  const form = $("#paint"), viewport = $(".viewport"), svg = $("#land svg"), kept = form.elements.strokes;
  const labelOf = (shape) => shape.dataset.hex ?? shape.dataset.blank;
  const HEXES = "#land :is([data-hex]:not([data-army]), [data-blank])";
  const shapes = new Map($$(HEXES).map((shape) => [labelOf(shape), shape]));
  const strokes = JSON.parse(kept.value || "[]"); // each a brush with its hexes
  const group = () => document.createElementNS(svg.namespaceURI, "g");
  const [grounds, marks] = [svg.appendChild(group()), svg.appendChild(group())];
  grounds.setAttribute("opacity", 0.8); // so that labels and names show through
  const STEP = 6; // pixels; a quick drag skips no hex
  let last = null; // where the pointer was, during a stroke

  const isTerrain = (brush) => brush.startsWith("terrain:");
  const radioOf = (brush) => $$("[name=brush]", form).find((one) => one.value === brush) ?? $("[value='layer:']", form);

  function draw(brush, hex) {
    if (!shapes.has(hex)) return;
    const dab = group(), scale = isTerrain(brush) ? 1 / 0.36 : 1.7;
    dab.setAttribute("transform", `${shapes.get(hex).getAttribute("transform")} scale(${scale})`);
    dab.append(...$("svg", radioOf(brush).parentElement).cloneNode(true).childNodes);
    (isTerrain(brush) ? grounds : marks).append(dab);
  }

  function count() {
    const painted = new Set(strokes.flatMap(([, hexes]) => hexes)).size;
    $("#unsaved b").textContent = painted;
    $("#unsaved").hidden = $("#unstroke").disabled = !painted;
  }

  function keep() {
    kept.value = JSON.stringify(strokes);
    kept.dispatchEvent(new Event("input", { bubbles: true }));
    count();
  }

  function redraw() {
    grounds.replaceChildren();
    marks.replaceChildren();
    for (const [brush, hexes] of strokes) hexes.forEach((hex) => draw(brush, hex));
  }

  function dab(x, y) {
    const shape = document.elementFromPoint(x, y)?.closest(HEXES), [brush, hexes] = strokes.at(-1);
    if (!shape || hexes.includes(labelOf(shape))) return;
    const hex = labelOf(shape);
    const hasGround = shape.dataset.hex || strokes.some(([one, its]) => isTerrain(one) && its.includes(hex));
    if (!hasGround && !isTerrain(brush)) return;
    hexes.push(hex);
    draw(brush, hex);
  }

  // Before map.js hears of it, which would move the map.
  viewport.addEventListener("pointerdown", (event) => {
    let brush = form.elements.brush.value;
    if (!brush || event.button || event.shiftKey || event.target.closest(".zoom")) return;
    event.stopImmediatePropagation();
    if (brush === "layer:") {
      const name = form.elements["new-layer"];
      brush += name.value.trim();
      if (brush === "layer:") {
        event.preventDefault();
        name.setCustomValidity(name.dataset.unnamed);
        name.reportValidity();
        return;
      }
    }
    if (!event.isPrimary) return;
    strokes.push([brush, []]);
    last = event;
    dab(event.clientX, event.clientY);
  }, true);
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== last?.pointerId) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    const steps = Math.ceil(Math.hypot(dx, dy) / STEP);
    for (let step = 1; step <= steps; step++) dab(last.clientX + dx * step / steps, last.clientY + dy * step / steps);
    last = event;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, (event) => {
      if (event.pointerId !== last?.pointerId) return;
      last = null;
      if (!strokes.at(-1)[1].length) strokes.pop();
      keep();
    });
  }

  on("click", "#unstroke", () => {
    strokes.pop();
    redraw();
    keep();
  });

  function follow() {
    form.elements["new-layer"].setCustomValidity("");
    viewport.classList.toggle("moving", !form.elements.brush.value);
  }
  on("input", "#paint", follow);
  on("input", "[name=new-layer]", () => $("[value='layer:']", form).click());

  // The brush stays in hand after saving, though the form is cleared.
  on("submit", "#paint", () => sessionStorage.setItem("brush", form.elements.brush.value));
  if (document.body.dataset.answered === "paint") form.elements.brush.value = sessionStorage.getItem("brush");
  follow();
  redraw();
  count();
})();
