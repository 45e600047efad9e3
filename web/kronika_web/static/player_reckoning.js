// What a draft comes to, line by line. It knows no rule: every price and limit is the catalogue's.
"use strict";
const Reckoning = (() => {
  const { data, say } = Player;
  const { roads } = data;
  const places = new Map(roads.hexes.map((label, index) => [label, index]));
  const fringe = new Set(roads.fringe);
  const HEAVY = 2 ** 24; // a weight is cost * HEAVY + steps, as in the router
  const entrances = roads.hexes.map(() => []);
  roads.exits.forEach((exits, from) => exits.forEach((to, exit) => entrances[to].push([from, exit])));

  /** The router's own choice of way: the cheapest, then the shortest, then the lowest labels. */
  function leg(prices, start, goal) {
    const weights = new Map([[goal, 0]]);
    const waiting = new Set([goal]);
    while (waiting.size) {
      const place = [...waiting].reduce((best, one) => (weights.get(one) < weights.get(best) ? one : best));
      waiting.delete(place);
      if (place === start) break;
      for (const [from, exit] of entrances[place]) {
        const weight = weights.get(place) + prices[from][exit] * HEAVY + 1;
        if (prices[from][exit] && weight < (weights.get(from) ?? Infinity)) {
          weights.set(from, weight);
          waiting.add(from);
        }
      }
    }
    if (!weights.has(start)) return null;
    const steps = [];
    for (let place = start; place !== goal;) {
      const exit = roads.exits[place].findIndex(
        (to, n) => prices[place][n] && weights.get(to) + prices[place][n] * HEAVY + 1 === weights.get(place));
      steps.push({ hex: roads.hexes[roads.exits[place][exit]], price: prices[place][exit] });
      place = roads.exits[place][exit];
    }
    return steps;
  }

  /** Null if he knows of no way. `stops` are where each turn ends. */
  function route(army, waypoints) {
    const stages = [army.hex, ...waypoints].map((label) => places.get(label));
    if (stages.includes(undefined)) return null;
    const legs = stages.slice(1).map((goal, n) => leg(roads.prices[army.movement], stages[n], goal));
    if (legs.includes(null)) return null;
    const [steps, stops] = [legs.flat(), []];
    let made = 0;
    while (made < steps.length) {
      const before = made;
      for (let points = 2 * army.speed; steps[made]?.price <= points; made++) points -= steps[made].price;
      if (made === before && !(roads.one_step && army.speed > 0)) break;
      made = Math.max(made, before + 1);
      stops.push(steps[made - 1].hex);
    }
    const cost = steps.reduce((sum, step) => sum + step.price, 0) / 2;
    return { path: steps.map((step) => step.hex), cost, stops, barrier: steps[made]?.hex };
  }

  function tellRoute(army, found) {
    if (!found) return say("noRoute");
    const cost = found.cost.toLocaleString(document.documentElement.lang);
    const told = [say("route", { cost, speed: army.speed, turns: found.barrier ? "–" : found.stops.length })];
    if (found.stops.length > 1) told.push(say("stops", { hex: found.stops[0] }));
    if (found.barrier) told.push(say("tooSlow", { hex: found.barrier }));
    return told.join(" ");
  }

  const isHex = (label) => places.has(label) || fringe.has(label);
  const patterns = new Map();
  function blanksIn(template, line) {
    if (!patterns.has(template)) {
      const source = template.replace(/[.*+?^$()|[\]\\{}]/g, "\\$&").replace(/\\\{(hex|town|name|text)\\\}/g, "(?<$1>.+)");
      patterns.set(template, new RegExp(`^${source}$`));
    }
    const found = patterns.get(template).exec(line);
    return found && { ...found.groups };
  }

  const LETTERS = { ł: "l", ø: "o", đ: "d", ß: "ss", "’": "'" };
  const fold = (name) => name.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "").replace(/[łøđß’]/g, (sign) => LETTERS[sign]);

  /** One line that the reader takes whole: markup could hide what follows, and a loose end run on. */
  function asOneLine(words) {
    const plain = words.replace(/\s+/g, " ").trim().replace(/[[<]/g, "(").replace(/[\]>]/g, ")");
    return plain.replace(/([*_~])\1+/g, "$1").replaceAll("`", "'").replace(/:$/, ": …").replace(/[^.!?…"”»]$/, "$&.");
  }

  /** The treasury and the stock, as the lines so far leave them. */
  class Purse {
    constructor(catalogue) {
      Object.assign(this, { catalogue, left: catalogue.treasury, stock: { ...catalogue.stock } });
      Object.assign(this, { marks: new Set(), names: new Set(), exact: true });
    }

    /** What an offer would come to as the next line: its price, or why it cannot be had. */
    quote(offer, hex) {
      const at = (key) => key.replaceAll("@", hex);
      const lacking = (way) => way.takes.find(([key, count]) => (this.stock[at(key)] ?? 1) < count);
      const way = offer.ways.find((one) => !lacking(one));
      const { price } = way ?? offer.ways[0];
      const doubtful = [...(offer.rests ?? []), "*"].some((key) => this.marks.has(at(key)));
      let obstacle = price > 0 && price > this.left ? say("tooDear") : "";
      if (!way) {
        const [key] = lacking(offer.ways.at(-1));
        obstacle = Object.entries(this.catalogue.shortages).find(([start]) => key.startsWith(start))[1];
      }
      return { price, doubtful, obstacle, takes: way?.takes.map(([key, count]) => [at(key), count]), marks: (offer.marks ?? []).map(at) };
    }

    spend(quote) {
      for (const [key, count] of quote.takes) this.stock[key] = (this.stock[key] ?? 1) - count;
      for (const mark of quote.marks) this.marks.add(mark);
      this.left -= quote.price ?? 0;
      this.exact &&= quote.price !== null && !(quote.doubtful && quote.price);
    }

    /** Why a new army or settlement cannot be called so, if it cannot. */
    fault(offer, name) {
      if (!name) return say("needsName");
      if (!/^\p{L}[\p{L}\p{N}]*(?:[ '’-]+[\p{L}\p{N}]+)*$/u.test(name) || name.length > data.longestName) return say("badName");
      const taken = [...this.catalogue.names[offer.menu], ...data.reserved].includes(fold(name));
      return taken || this.names.has(`${offer.menu} ${fold(name)}`) ? say("nameTaken") : "";
    }
  }

  const sitesOf = (catalogue, offer) => (offer.menu === "recruit" ? catalogue.musters : offer.places ?? [""]);

  /** What the builder would have written this line for, if anything. */
  function recognise(catalogue, text) {
    if (!text || /^#(?!\d)/.test(text) || data.header.includes(text)) return { kind: "none" };
    for (const army of roads.armies) {
      const way = blanksIn(army.march, text)?.hex.split(" → ");
      if (way?.every(isHex) || text === army.halt) return { kind: "march", army, way, slot: `way ${army.army}` };
    }
    const letter = data.letters.map((template) => blanksIn(template, text)?.text);
    const addressee = letter.findIndex((words) => words && words === asOneLine(words));
    if (addressee >= 0) return { kind: addressee ? "letter" : "message" };
    for (const offer of catalogue.offers) {
      const blanks = blanksIn(offer.line, text);
      const hex = blanks && sitesOf(catalogue, offer).find(
        (one) => (blanks.town ? catalogue.towns[one] === blanks.town : one === (blanks.hex ?? "")));
      if (typeof hex === "string") return { kind: "offer", offer, hex, name: blanks.name, slot: offer.slot };
    }
    return { kind: "own" };
  }

  /** `counted` are the lines that the catalogue has taken in already. */
  function reckon(catalogue, text, counted = []) {
    const [purse, spare] = [new Purse(catalogue), [...counted]];
    const lines = text.split("\n").map((line) => ({ text: line.trim(), ...recognise(catalogue, line.trim()) }));
    lines.forEach((line, index) => {
      if (line.kind === "none") return;
      const known = spare.indexOf(line.text);
      if (known >= 0) return void spare.splice(known, 1);
      Object.assign(line, judge(purse, line));
      // Words straight under a letter may be taken for the rest of it.
      if (["letter", "message"].includes(line.kind) && lines[index + 1]?.text) purse.marks.add("*");
      if (line.slot && lines.slice(index + 1).some((later) => later.slot === line.slot)) line.note = say("replaced");
    });
    return { lines, purse };
  }

  function judge(purse, line) {
    const unsure = { status: "unsure", note: say("unsure") };
    if (line.kind === "own" || (line.name !== undefined && purse.fault(line.offer, line.name))) {
      purse.marks.add("*");
      return { status: "unchecked", note: say("unchecked") };
    }
    if (line.kind !== "offer") {
      if (purse.marks.has("*")) return unsure;
      if (line.kind !== "march") return { status: "message", note: say(line.kind) };
      return { status: "order", note: line.way ? tellRoute(line.army, route(line.army, line.way)) : "" };
    }
    const quote = purse.quote(line.offer, line.hex);
    if (quote.obstacle) {
      const sure = purse.exact && !quote.doubtful && quote.obstacle === say("tooDear");
      if (!sure) purse.marks.add("*");
      return sure ? { status: "mistake", note: say("fails", { reason: quote.obstacle }) } : unsure;
    }
    purse.spend(quote);
    if (line.name) purse.names.add(`${line.offer.menu} ${fold(line.name)}`);
    const status = quote.doubtful ? unsure : line.offer.blind ? { status: "unsure", note: say("blind") } : { status: "order" };
    return { ...status, quote };
  }

  return { reckon, route, tellRoute, isHex, sitesOf, asOneLine };
})();
