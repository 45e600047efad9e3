// The game master's map: choosing a hex, marching an army, and sliding through the turns.
"use strict";
(() => {
  const { $, $$, on, parsed, ask, soon } = Table;

  // The address, and the links that lead back to it, follow what is shown.
  function moveTo(name, value) {
    const change = (href) => {
      const address = new URL(href, location.href);
      if (value) address.searchParams.set(name, value);
      else address.searchParams.delete(name);
      return `realm${address.search}`;
    };
    for (const link of $$(".preferences a:is([href*='lang='], [href*='theme=']), #news a")) link.href = change(link.href);
    document.body.dataset.here = change(location.href);
    history.replaceState(null, "", document.body.dataset.here);
  }

  const arrived = (part) => {
    part.dispatchEvent(new Event("arrived"));
    $$("form[data-live][data-drafted]", part).forEach(Table.preview);
  };

  function fill(control, value) {
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const ground = (hex) => $$("#land [data-hex]:not([data-army])").find((one) => one.dataset.hex === hex);

  function mark() {
    const army = $("#march [name=name]")?.value;
    const path = (army && $("#march [data-path]")?.dataset.path.split(" ")) || [];
    for (const shape of $$("#land [data-hex]")) {
      const chosen = shape.dataset.army ? shape.dataset.army === army : path.includes(shape.dataset.hex);
      shape.classList.toggle("chosen", chosen);
    }
    $("#land .selected")?.remove();
    const hex = ground($("#hex")?.dataset.hex);
    if (!hex) return;
    // It goes on top, or the hexes that are drawn later would cover its outline.
    const outline = $("path", hex).cloneNode(), svg = $("#land svg");
    const { e, f } = svg.getScreenCTM().inverse().multiply(hex.getScreenCTM());
    outline.setAttribute("transform", `translate(${e} ${f})`);
    outline.setAttribute("class", "selected");
    outline.removeAttribute("stroke-opacity");
    svg.append(outline);
  }

  async function choose(hex) {
    const query = new URLSearchParams(location.search);
    query.set("hex", hex);
    const html = await ask("hex", `hex?${query}`), panel = html && $("#hex", parsed(html));
    if (!panel) return;
    const open = $$("#hex details[open]:not(.minor)").map((fold) => fold.id);
    for (const fold of $$("details", panel)) fold.open ||= open.includes(fold.id);
    $("#hex").replaceWith(panel);
    moveTo("hex", hex);
    arrived(panel);
    mark();
    if (panel.getBoundingClientRect().top < 0) $("#margin").scrollIntoView();
  }

  function march(army) {
    $("#march #feedback")?.remove();
    fill($("#march [name=waypoints]"), "");
    fill($("#march [name=name]"), army);
    mark();
  }

  on("click", "[data-marcher]", (button) => {
    march(button.dataset.marcher);
    $("#march [name=waypoints]").focus({ preventScroll: true });
  });
  on("click", "[data-picks]", (button) => { button.ariaPressed = button.ariaPressed !== "true"; });
  on("click", ".land:not(.painting) #land [data-hex]", ({ dataset: { hex, army: clicked } }) => {
    const army = $("#march [name=name]"), route = $("#march [name=waypoints]");
    const picker = $("[data-picks][aria-pressed=true]");
    if (picker) {
      fill(picker.form.elements[picker.dataset.picks], hex);
      picker.ariaPressed = false;
    } else if (clicked && army && [clicked, ""].includes(army.value)) {
      march(army.value ? "" : clicked);
      choose(hex);
    } else if (army?.value) {
      const stops = route.value.split(/\s+/).filter(Boolean);
      fill(route, (stops.at(-1) === hex ? stops.slice(0, -1) : [...stops, hex]).join(" "));
    } else {
      choose(hex);
    }
  });
  on("previewed", "#march", mark);
  on("change", "#viewer", (select) => {
    moveTo("as", select.value);
    location.reload();
  });

  const viewport = $(".viewport"), query = new URLSearchParams(location.search);
  const viewKey = `view ${location.pathname} ${query.get("as")} ${query.get("layer")}`;
  const restoreView = () => viewport?.dispatchEvent(
    new CustomEvent("view", { detail: JSON.parse(sessionStorage.getItem(viewKey)) }));
  viewport?.addEventListener("viewed", (event) => sessionStorage.setItem(viewKey, JSON.stringify(event.detail)));

  on("input", "#turns", (slider) => {
    const { value, min, max, dataset } = slider;
    const [at, words] = value === max ? ["", dataset.now]
      : value === min ? ["turn:0", dataset.opening] : [`turn:${value}`, dataset.after.replace("#", value)];
    $("output", slider.parentElement).value = slider.ariaValueText = words;
    moveTo("at", at);
    soon(slider, async () => {
      const html = await ask(slider, location.href);
      if (!html) return;
      const page = parsed(html), ids = (root) => $$("[data-swap]", root).map((part) => part.id).join();
      if (ids(page) !== ids(document)) return location.reload();
      for (const part of $$("[data-swap]")) part.replaceWith(page.getElementById(part.id));
      $$("[data-swap]").forEach(arrived);
      restoreView();
      mark();
    });
  });

  restoreView();
  mark();
})();
