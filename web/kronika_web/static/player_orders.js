// The order builder. The text is its only state: each click edits it, and all else is drawn from it.
"use strict";
const Orders = (() => {
  const { $, data, online, fill, say, make, notice, storage, ask } = Player;
  const box = $("text");
  if (!box) return null;
  const PAUSE = 600; // after the last key, before the server is asked
  const NO_ORDERS = ["ignored", "message", "mistake", "unclear"];
  const names = {}; // typed for a new army or settlement, by menu
  const written = new Set(); // by clicks, though a fresh catalogue may no longer offer them
  let { catalogue, sent } = data;
  let read = { text: "", lines: {} }; // the server's last reading; its catalogue has those lines in
  let draft, timer, stale;

  const reckon = (text) => Reckoning.reckon(catalogue, text, read.text.split("\n").map((line) => line.trim()));
  const same = (one, other) => one.trim() === other.trim();
  const isDeed = (line) => ["offer", "march"].includes(line?.kind);

  /** Offline it goes above his own words, which could change its meaning unseen. */
  function nextPlace() {
    const own = online ? -1 : draft.lines.findIndex((line) => line.status === "unchecked");
    const above = own < 0 ? draft.lines : draft.lines.slice(0, own);
    return above.findLastIndex((line) => line.text) + 1;
  }
  const purse = () => reckon(box.value.split("\n").slice(0, nextPlace()).join("\n")).purse;

  function add(text, slot, deed = true) {
    const rows = box.value.split("\n");
    const old = slot ? draft.lines.findLastIndex((line) => line.slot === slot) : -1;
    if (old >= 0) rows[old] = text;
    else {
      const at = nextPlace();
      const [above, below] = [draft.lines[at - 1], draft.lines[at]];
      const joins = !above || (deed && (isDeed(above) || written.has(above.text)));
      rows.splice(at, 0, ...(joins ? [] : [""]), text, ...(below?.text ? [""] : []));
    }
    if (deed) written.add(text);
    set(rows.join("\n"));
    notice(say("added", { line: text }));
  }

  function set(text) {
    box.value = text;
    changed();
  }

  /** A page left open from an earlier turn must not write over the draft of this one. */
  function keep() {
    if (!stale) storage.set("draft", { turn: data.turn, text: box.value, sent });
  }

  function changed() {
    keep();
    $("send").querySelector(".said").replaceChildren();
    draw();
    clearTimeout(timer);
    if (online) timer = setTimeout(check, PAUSE);
  }

  async function check() {
    const text = box.value;
    const answer = await ask("check", { turn: data.turn, text });
    if (text !== box.value) return;
    if (answer.done) {
      catalogue = answer.catalogue;
      read = { ...answer, text };
      draw();
    } else $("summary").innerHTML = answer.said;
  }

  function tellPrice({ price, doubtful }) {
    if (price === null) return say("noPrice");
    return price ? say(doubtful ? "aboutPrice" : "price", { amount: price }) : "";
  }

  function offerButton(offer, hex, quote, wallet) {
    const note = quote.obstacle || offer.effect || "";
    const button = make("button", { type: "button", className: "offer", disabled: Boolean(quote.obstacle) },
      make("b", {}, offer.title), make("span", {}, tellPrice(quote)), make("small", {}, note));
    if (offer.slot) {
      const chosen = draft.lines.findLast((line) => line.slot === offer.slot)?.text;
      button.ariaPressed = offer.line === (chosen ?? catalogue.edicts[offer.slot]);
    }
    button.addEventListener("click", () => {
      const name = (names[offer.menu] ?? "").normalize().replace(/\s+/g, " ").trim();
      const fault = offer.line.includes("{name}") && wallet.fault(offer, name);
      const stall = button.closest(".stall");
      if (fault) {
        notice(fault);
        return stall.querySelector("input").focus();
      }
      if (offer.line.includes("{name}")) names[offer.menu] = "";
      add(fill(offer.line, { hex, town: catalogue.towns[hex], name }), offer.slot);
    });
    return button;
  }

  /** What he can have comes first, and the rest is folded away with its reasons. */
  function drawStall(stall, hex, wanted) {
    const wallet = purse();
    const offers = catalogue.offers.filter((offer) => wanted(offer) && Reckoning.sitesOf(catalogue, offer).includes(hex));
    const quoted = offers.map((offer) => [offer, wallet.quote(offer, hex)]);
    const rank = ([offer, quote]) => (offer.menu === "land") * 1e6 + (offer.slot ? 0 : quote.price);
    quoted.sort((one, other) => rank(one) - rank(other));
    const buttons = (open) => quoted.filter(([, quote]) => !quote.obstacle === open).map(([offer, quote]) => offerButton(offer, hex, quote, wallet));
    const [open, closed] = [buttons(true), buttons(false)];
    if (!stall.children.length) stall.append(nameField(), make("div"), make("details", { className: "minor" }, make("summary"), make("div")));
    const [field, list, rest] = stall.children;
    const named = quoted.find(([offer, quote]) => !quote.obstacle && offer.line.includes("{name}"))?.[0].menu;
    field.hidden = !named;
    if (named) {
      field.firstChild.textContent = say(named === "recruit" ? "armyName" : "townName");
      Object.assign(field.lastChild, { name: named, value: names[named] ?? "" });
    }
    const focused = [...list.children].indexOf(document.activeElement);
    list.replaceChildren(...(open.length ? open : [make("p", { className: "hint" }, say("nothingHere"))]));
    list.children[Math.min(focused, open.length - 1)]?.focus({ preventScroll: true });
    rest.hidden = !closed.length;
    rest.firstChild.textContent = `${say("notNow")} (${closed.length})`;
    rest.lastChild.replaceChildren(...closed);
  }

  function nameField() {
    const input = make("input", { maxLength: data.longestName, autocomplete: "off" });
    input.addEventListener("input", () => (names[input.name] = input.value));
    return make("label", { className: "field" }, make("span"), input);
  }

  /** A list is only made anew when it differs, so that one which is open stays open. */
  function choose(id, values, label = (value) => value, usual = values[0]) {
    const [select, wanted] = [$(id), values.map((value) => [value, label(value)])];
    if (select.dataset.listed !== JSON.stringify(wanted)) {
      const chosen = [select.value, usual, values[0]].find((value) => values.includes(value));
      select.replaceChildren(...wanted.map(([value, text]) => new Option(text, value)));
      select.value = chosen;
      select.dataset.listed = JSON.stringify(wanted);
    }
    return select.value;
  }

  function drawMenus() {
    const of = (menu) => catalogue.offers.filter((offer) => offer.menu === menu);
    const stall = (menu, hex, choice) => $(`menu-${menu}`).open
      && drawStall($(`menu-${menu}`).querySelector(".stall"), hex, (offer) => offer.menu === menu && offer.choice === choice);
    const unique = (values) => [...new Set(values)];
    const town = (hex) => catalogue.titles[hex] ?? "–";
    const [towns, plots] = [Object.keys(catalogue.towns), unique(of("land").flatMap((offer) => offer.places)).sort()];
    $("menu-town").hidden = !towns.length;
    stall("town", choose("town", towns, town, catalogue.musters[0]));
    stall("land", choose("plot", plots, (hex) => [hex, catalogue.titles[hex]].filter(Boolean).join(" ")));
    const sizes = unique(of("recruit").map((offer) => offer.choice.split(" ")[1])).sort((a, b) => a - b);
    const size = choose("size", sizes, undefined, "100");
    stall("recruit", choose("muster", catalogue.musters, town), `${$("hired").checked ? "hire" : "recruit"} ${size}`);
    const marchers = data.roads.armies.map((one) => one.army);
    const army = choose("army", unique([...marchers, ...of("equip").map((offer) => offer.choice)]));
    $("menu-equip").hidden = !army;
    $("to-map").hidden = !marchers.includes(army) || !$("land");
    stall("equip", "", army);
    stall("edict", "", choose("edict", unique(of("edict").map((offer) => offer.choice)), (id) => data.edicts[id]));
    const neighbour = choose("neighbour", unique(of("abroad").map((offer) => offer.choice)));
    $("menu-abroad").hidden = !neighbour;
    stall("abroad", "", neighbour);
    Object.assign($("obstacle"), { hidden: !catalogue.obstacle, textContent: catalogue.obstacle });
  }

  function lineRow(line, index, reading) {
    const words = make("div", {}, line.text);
    const note = reading?.said && make("small", { innerHTML: reading.said });
    const march = line.kind === "march" && line.way && Reckoning.tellRoute(line.army, Reckoning.route(line.army, line.way));
    const own = online ? reading?.status !== "mistake" && march : line.note;
    words.append(note || "", own ? make("small", {}, own) : "");
    const remove = make("button", { type: "button", ariaLabel: `${say("remove")}: ${line.text}` }, "×");
    remove.addEventListener("click", () => set(box.value.split("\n").toSpliced(index, 1).join("\n").replace(/\n{3,}/g, "\n\n")));
    const price = reading ?? line.quote;
    const status = online ? reading?.status ?? "" : line.status;
    return make("li", { className: status }, words, make("b", {}, price ? tellPrice(price) : ""), remove);
  }

  function draw() {
    draft = reckon(box.value);
    const fresh = online && read.text === box.value;
    const rows = draft.lines.flatMap((line, index) => (line.kind === "none" ? [] : [lineRow(line, index, fresh ? read.lines[index + 1] : undefined)]));
    $("lines").replaceChildren(...rows);
    const unchecked = online ? 0 : draft.lines.filter((line) => line.status === "unchecked").length;
    if (fresh) $("summary").innerHTML = read.said ?? "";
    else $("summary").replaceChildren(...(unchecked ? [make("p", { className: "tone-warning" }, say("uncounted", { count: unchecked }))] : []));
    if (!storage.works) $("summary").append(make("p", { className: "tone-warning" }, say("noStorage")));
    $("left").textContent = say(draft.purse.exact && !unchecked ? "left" : "about", { amount: draft.purse.left });
    $("count").textContent = say("count", { count: rows.filter((row) => !NO_ORDERS.includes(row.className)).length });
    $("purse").hidden = false;
    $("draft").ariaBusy = online && !fresh;
    if (online) drawState();
    drawMenus();
    document.dispatchEvent(new CustomEvent("draft"));
  }

  function drawState() {
    const isSent = Boolean(sent) && same(sent, box.value);
    $("state").textContent = say(isSent ? "sent" : sent ? "changed" : "unsent");
    $("state").className = isSent ? "tone-good" : "tone-warning";
    $("revert").hidden = isSent || !sent;
    $("withdraw").hidden = !sent;
    for (const button of $("ready").querySelectorAll("button")) button.hidden = (button.value === "yes") === Boolean($("is-ready"));
  }

  box.addEventListener("input", changed);
  $("builder").addEventListener("change", (event) => event.target.matches("select, [type=checkbox]") && drawMenus());
  $("builder").addEventListener("toggle", (event) => event.target.id && drawMenus(), true);
  $("add-letter").addEventListener("click", () => {
    const text = Reckoning.asOneLine($("letter").value);
    if (!/[\p{L}\p{N}]/u.test(text)) return notice(say("needsText"));
    add(fill(data.letters[$("addressee").value], { text }), "", false);
    Player.clear($("letter"));
  });
  $("copy")?.addEventListener("click", async () => {
    box.select();
    const copied = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
    $("send").querySelector(".said").textContent = say(copied ? "copied" : "selected");
  });
  $("revert")?.addEventListener("click", () => set(sent));
  $("ready")?.addEventListener("submit", (event) => {
    if (event.submitter.value === "no" || same(sent, box.value)) return;
    event.preventDefault();
    $("ready").querySelector(".said").textContent = say("sendFirst");
  });
  document.addEventListener("news", ({ detail }) => {
    // Orders sent from another device take the place of a draft that holds nothing of its own.
    const follows = detail.sent && detail.sent !== sent && same(sent, box.value);
    sent = detail.sent;
    if (follows) set(sent);
    keep();
    drawState();
  });

  addEventListener("storage", () => {
    const other = storage.get("draft"); // written in another tab
    stale = Boolean(other) && other.turn !== data.turn;
    if (other && !stale && other.text !== box.value) set(other.text);
  });

  const kept = storage.get("draft");
  const start = sent || (online ? "" : `${data.header.join("\n")}\n`);
  box.value = kept?.turn === data.turn && !(sent && same(kept.text, kept.sent)) ? kept.text : start;
  if (online && kept && kept.turn !== data.turn) storage.set("unsent", same(kept.text, kept.sent) ? "" : kept.text);
  $("unsent").hidden = !($("unsent").lastElementChild.textContent = storage.get("unsent") ?? "").trim();
  keep();
  draw();
  if (online && box.value) check();

  return { add, drawStall };
})();
