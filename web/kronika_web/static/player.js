// The frame of the player's page: its panes, its parts, and what it asks of a server, if it has one.
"use strict";
const Player = (() => {
  const $ = (id) => document.getElementById(id);
  const data = JSON.parse($("data").textContent);
  const packed = $("packed") && JSON.parse($("packed").textContent);
  const online = !packed;
  const POLL = 30_000;

  const fill = (text, values) => text.replace(/\{(\w+)\}/g, (blank, name) => values[name] ?? blank);
  const say = (name, values = {}) => fill(data.words[name], values);

  function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  let noticeTimer;
  function notice(text) {
    Object.assign($("notice"), { textContent: text, hidden: false });
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => ($("notice").hidden = true), 3500);
  }

  // The address tells campaigns apart. It holds the link's secret, so only a short sum of it is kept.
  const home = [...location.pathname].reduce((sum, sign) => (sum * 31 + sign.codePointAt(0)) % 999_983, 0);
  const shelf = `kronika-player ${home} ${data.kingdom} `;
  const storage = {
    works: true,
    get(name) {
      try { return JSON.parse(localStorage.getItem(shelf + name)); } catch { return null; }
    },
    set(name, value) {
      try { localStorage.setItem(shelf + name, JSON.stringify(value)); } catch { storage.works = false; }
    },
  };
  for (const field of document.querySelectorAll("[data-keep]")) {
    field.value = storage.get(field.id) ?? "";
    field.addEventListener("input", () => storage.set(field.id, field.value));
  }
  function clear(field) {
    field.value = "";
    storage.set(field.id, "");
  }

  function showPane() {
    const target = (location.hash && $(location.hash.slice(1))) || $("report");
    const pane = target.closest(".pane") ?? $("report");
    for (const one of document.querySelectorAll(".pane")) one.hidden = one !== pane;
    for (const link of document.querySelectorAll("#foot nav a")) {
      link.ariaCurrent = link.hash === `#${pane.id}` ? "page" : null;
    }
    for (const link of document.querySelectorAll(".preferences a")) link.hash = pane.id;
    if (target === pane) scrollTo(0, 0);
    else target.scrollIntoView();
    document.dispatchEvent(new CustomEvent("pane", { detail: pane.id }));
  }
  addEventListener("hashchange", showPane);
  addEventListener("DOMContentLoaded", showPane);
  $("purse")?.addEventListener("click", () => location.hash === "#draft" && showPane());

  const asMarkup = (text) => make("p", { className: "tone-bad", textContent: text }).outerHTML;

  /** The server's answer. What is not its own JSON or markup, such as a limit's refusal, is text. */
  async function ask(address, fields) {
    try {
      const response = await fetch(address, fields && { method: "POST", body: new URLSearchParams(fields) });
      const type = response.headers.get("content-type") ?? "";
      if (type.includes("json")) return { ...await response.json(), done: response.ok };
      const text = await response.text();
      const own = type.includes("html") && response.status < 500;
      return { said: own ? text : asMarkup(response.status > 499 && !type.includes("plain") ? say("offline") : text), done: response.ok };
    } catch {
      return { said: asMarkup(say("offline")), done: false };
    }
  }

  async function part(address) {
    if (online) return ask(address);
    if (!packed[address]) return { said: asMarkup(say("notHeld")), done: false };
    const bytes = Uint8Array.from(atob(packed[address]), (sign) => sign.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return { said: await new Response(stream).text(), done: true };
  }

  async function load(fold) {
    const [address, body] = [fold.dataset.part, fold.lastElementChild];
    if (!fold.open || fold.dataset.loaded === address) return;
    body.textContent = say("loading");
    const answer = await part(address);
    if (fold.dataset.part !== address) return;
    body.innerHTML = answer.said;
    fold.dataset.loaded = answer.done ? address : "";
  }
  document.addEventListener("toggle", (event) => event.target.dataset.part && load(event.target), true);
  for (const choice of document.querySelectorAll("[data-chooses]")) {
    choice.selectedIndex = 0;
    choice.addEventListener("change", () => {
      const fold = choice.closest("[data-part]");
      Object.assign(fold.dataset, { part: `${choice.dataset.chooses}?turn=${choice.value}`, loaded: "" });
      load(fold);
    });
  }

  const MAP_PARTS = ["land", "legend", "tokens"];
  const years = $("years");
  const today = years && MAP_PARTS.map((id) => $(id).innerHTML);
  const turnOnSlider = () => years?.dataset.turns.split(" ")[years.value];
  years?.addEventListener("input", () => {
    $("map-turn").textContent = turnOnSlider() ? say("asLeft", { turn: turnOnSlider() }) : say("now");
  });
  years?.addEventListener("change", async () => {
    const turn = turnOnSlider();
    let pieces = today;
    if (turn) {
      const answer = await part(`map?turn=${turn}`);
      if (turn !== turnOnSlider()) return;
      const then = make("template", { innerHTML: answer.said }).content;
      if (!then.getElementById("land")) notice(then.textContent);
      pieces = MAP_PARTS.map((id) => then.getElementById(id)?.innerHTML ?? (id === "land" ? '<svg viewBox="0 0 1 1"></svg>' : ""));
    }
    MAP_PARTS.forEach((id, index) => ($(id).innerHTML = pieces[index]));
    document.dispatchEvent(new CustomEvent("map", { detail: turn }));
  });

  /** The server's word on a past commitment would prove nothing, so the browser keeps the first that it saw. */
  function keepCommitment() {
    const name = (turn) => `commitment ${turn}`;
    if ($("commitment") && $("nonce") && !storage.get(name(data.turn))) storage.set(name(data.turn), $("commitment").textContent);
    if ($("seen")) $("seen").hidden = !($("seen").lastElementChild.textContent = storage.get(name($("seen").dataset.turn)) ?? "");
  }
  keepCommitment();

  const swapped = {};
  async function refresh({ reload = false } = {}) {
    const news = await ask("news");
    if (!news.done) return;
    if (news.stage !== document.body.dataset.stage) {
      if (reload) location.replace("./");
      $("moved-on").hidden = false;
      return;
    }
    for (const [id, markup] of Object.entries(news.swaps)) {
      if (swapped[id] !== markup) $(id).innerHTML = swapped[id] = markup;
    }
    keepCommitment();
    document.dispatchEvent(new CustomEvent("news", { detail: news }));
  }

  document.addEventListener("submit", async (event) => {
    const [form, button] = [event.target, event.submitter];
    if (event.defaultPrevented) return;
    event.preventDefault();
    if (!online || form.dataset.busy) return;
    form.dataset.busy = "yes";
    const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const answer = await ask(action, [...new FormData(form, button), ["turn", data.turn]]);
    if (answer.done) form.querySelectorAll("[data-keep]").forEach(clear);
    await refresh({ reload: answer.done && action === "ready" });
    form.querySelector(".said").innerHTML = answer.said;
    form.querySelector(".said").scrollIntoView({ block: "nearest" });
    delete form.dataset.busy;
  });
  if (online) {
    setInterval(() => document.hidden || refresh(), POLL);
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
  }

  return { $, data, online, fill, say, make, notice, storage, clear, ask };
})();
