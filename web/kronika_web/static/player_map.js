// Taps on the player's map: what is in a hex, what can be done there, and an army's march.
"use strict";
(() => {
  const { $, data, fill, say, make } = Player;
  const viewport = document.querySelector(".viewport");
  if (!viewport) return;
  const NEAR = 520; // a view, in the map's own units, in which a finger can hit a hex
  let hex = null;
  let army = null;
  let past = false;
  let view; // undefined until the map is first seen

  const tile = (label) => $("land").querySelector(`[data-hex="${label}"]:not([data-army]), [data-blank="${label}"]`);
  const waypoints = () => $("way").value.split(/[\s,;→>]+/).filter(Boolean);
  const look = (next) => viewport.dispatchEvent(new CustomEvent("view", { detail: next }));

  function centre(label) {
    const [svg, place] = [$("land").querySelector("svg"), label && tile(label)?.getBoundingClientRect()];
    const frame = viewport.getBoundingClientRect();
    if (!place || (!view && place.width > 48)) return;
    const middle = new DOMPoint(place.x + place.width / 2, place.y + place.height / 2);
    const { x, y } = middle.matrixTransform(svg.getScreenCTM().inverse());
    const width = (NEAR * frame.width) / 360;
    const height = (width * frame.height) / frame.width;
    look([x - width / 2, y - height / 2, width, height]);
  }

  function draw() {
    for (const one of $("land").querySelectorAll(".way, .goal")) one.classList.remove("way", "goal");
    $("march").hidden = !army;
    $("hex").hidden = Boolean(army);
    if (army) drawMarch();
    else if (hex) drawHex();
  }

  function drawMarch() {
    const way = waypoints();
    const sound = way.length > 0 && way.every(Reckoning.isHex);
    const found = sound && Reckoning.route(army, way);
    $("march").querySelector("h2").textContent = say("march", { army: army.army });
    $("route").textContent = sound ? Reckoning.tellRoute(army, found) : say(way.length ? "badHex" : "chooseHex");
    $("order-march").disabled = !sound || way.every((label) => label === army.hex);
    $("halt").hidden = !army.under_way;
    for (const label of [army.hex, ...(found?.path ?? [])]) tile(label)?.classList.add("way");
    for (const label of sound ? way : []) tile(label)?.classList.add("goal");
  }

  function drawHex() {
    tile(hex)?.classList.add("goal");
    const tips = $("land").querySelectorAll(`[data-hex="${hex}"] > title`);
    const about = [...tips].flatMap((tip) => [tip.textContent, make("br")]);
    $("about-hex").replaceChildren(...(about.length ? about : [say("unknownHex", { hex })]));
    const active = Orders && !past;
    const here = active ? data.roads.armies.filter((one) => one.hex === hex) : [];
    $("marchers").replaceChildren(...here.map((one) => make("button", { type: "button", onclick: () => plan(one) }, say("march", { army: one.army }))));
    const stall = $("hex").querySelector(".stall");
    stall.hidden = !active;
    if (active) Orders.drawStall(stall, hex, (offer) => ["town", "land"].includes(offer.menu));
  }

  function plan(marcher) {
    army = marcher;
    $("way").value = "";
    draw();
    if (army) $("march").scrollIntoView({ block: "nearest" });
  }

  function done(line) {
    Orders.add(line, `way ${army.army}`);
    plan(null);
  }

  // After map.js, which swallows the click that ends a drag.
  viewport.addEventListener("click", (event) => {
    const { hex: known, blank, army: name } = event.target.closest("[data-hex], [data-blank]")?.dataset ?? {};
    const label = known ?? blank;
    if (!label) return;
    const own = Orders && !past && data.roads.armies.find((one) => one.army === name);
    if (army) {
      const way = waypoints();
      $("way").value = (way.at(-1) === label ? way.slice(0, -1) : [...way, label]).join(" ");
    } else {
      hex = label;
      if (own) return plan(own);
    }
    draw();
  });
  viewport.addEventListener("viewed", (event) => (view = event.detail));
  $("way").addEventListener("input", draw);
  $("order-march").addEventListener("click", () => done(fill(army.march, { hex: waypoints().join(" → ") })));
  $("halt").addEventListener("click", () => done(army.halt));
  $("no-march").addEventListener("click", () => plan(null));
  $("to-map")?.addEventListener("click", () => {
    if (past) Object.assign($("years"), { value: $("years").max }).dispatchEvent(new Event("change"));
    location.hash = "map";
    plan(data.roads.armies.find((one) => one.army === $("army").value));
  });
  document.addEventListener("draft", draw);
  document.addEventListener("pane", ({ detail }) => {
    if (detail !== "map" || (view !== undefined && !army)) return;
    view ??= null;
    centre(army?.hex ?? data.home);
    if (army) $("march").scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("map", ({ detail }) => {
    past = Boolean(detail);
    if (past) army = null;
    else $("map-turn").textContent = say("now");
    look(view ?? null);
    draw();
  });
})();
