"use strict";
// Checks a receipt as `kronika verify --receipt` does. docs/dice.md gives the derivation.

// A phone opens an attachment outside a secure context, where the browser lends no SHA-256.
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = [];
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      if (i < 16) {
        words[i] = view.getInt32(block + 4 * i);
      } else {
        const [early, late] = [words[i - 15], words[i - 2]];
        const low = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
        const high = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
        words[i] = (words[i - 16] + low + words[i - 7] + high) | 0;
      }
      const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
      const vote = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + ROUNDS[i] + words[i];
      [a, b, c, d, e, f, g, h] = [(sum + vote) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
  }
  return state.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

const utf8 = (text) => [...new TextEncoder().encode(text)];
const toHex = (bytes) => bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));

function hmac(key, message) {
  const pad = (mask) => Array.from({ length: 64 }, (_, i) => (key[i] || 0) ^ mask);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...utf8(message)])]);
}

function rollFace(key, { slot, sides, reroll }, index) {
  const limit = 2 ** 32 - (2 ** 32 % sides);
  const place = [slot.actor, slot.bout, slot.round, slot.purpose, index, sides, reroll];
  for (let attempt = 0; ; attempt++) {
    const bytes = hmac(key, [...place, attempt].join("\n"));
    const value = bytes.slice(0, 4).reduce((sum, byte) => sum * 256 + byte);
    if (value < limit) return (value % sides) + 1;
  }
}

const byId = (id) => document.getElementById(id);
const WORDS = JSON.parse(byId("words").textContent);
const say = (name, values) => WORDS[name].replace(/{(\w+)}/g, (_, key) => values[key]);
const purposeOf = ({ slot }) => WORDS.purposes[slot.purpose] || slot.purpose;
const SOURCES = ["rolled", "typed", "corrected"];

// Throws unless the text is a receipt's JSON, or a page that holds it.
function read(text) {
  const embedded = text.match(/<script type="application\/json" id="receipt">([^]*?)<\/script>/);
  const json = embedded ? embedded[1] : text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
  const receipt = JSON.parse(json);
  const hashes = [receipt.secret, receipt.first_hash, ...receipt.links];
  const isThrow = ({ sides, faces, sources }) =>
    Number.isInteger(sides) && sides >= 1 && sides <= 2 ** 16 &&
    faces.length === sources.length && sources.every((source) => SOURCES.includes(source));
  const whole = hashes.every((hash) => /^[0-9a-f]{64}$/.test(hash)) &&
    receipt.throws.every((one) => isThrow(one.throw));
  if (receipt.kronika_receipt !== 1 || !whole) throw new Error("not a receipt");
  return receipt;
}

function examine(receipt) {
  const secret = fromHex(receipt.secret);
  const commitment = toHex(sha256(secret));
  const chain = [receipt.first_hash];
  for (const link of receipt.links) chain.push(toHex(sha256(utf8(chain[chain.length - 1] + link))));
  const hash = chain[chain.length - 1];
  const problems = [];
  if (receipt.commitment && receipt.commitment !== commitment) problems.push(say("secret"));
  if (receipt.last_hash && receipt.last_hash !== hash) problems.push(say("chain"));

  const counts = { checked: 0, unchecked: 0, foreseen: 0, rerolled: 0 };
  const rows = receipt.throws.map(({ throw: thrown, nonce, carried }) => {
    const key = hmac(secret, `nonce\n${nonce}`);
    const marks = thrown.faces.map((face, index) => {
      if (thrown.sources[index] !== "rolled") return thrown.sources[index];
      if (carried) return "carried";
      return face === rollFace(key, thrown, thrown.first + index) ? "follows" : "wrong";
    });
    const checked = marks.filter((mark) => mark === "follows").length;
    counts.checked += checked;
    counts.unchecked += marks.filter((mark) => mark !== "follows" && mark !== "wrong").length;
    counts.foreseen += nonce ? 0 : checked;
    counts.rerolled += thrown.reroll ? checked : 0;
    if (marks.includes("wrong")) {
      const values = { name: thrown.roller, purpose: purposeOf(thrown), faces: thrown.faces.join(" ") };
      problems.push(say("faces", values));
    }
    return { thrown, marks };
  });
  const nonces = [...new Set(receipt.throws.flatMap((one) => one.nonce.split("\n")))].filter(Boolean);
  const last = receipt.first + receipt.links.length;
  return { receipt, commitment, chain, hash, last, problems, counts, rows, nonces };
}

// Each finding is [tone, text].
function succession(examined) {
  const ordered = [...examined].sort((one, other) => one.last - other.last);
  return ordered.slice(1).map((late, index) => {
    const early = ordered[index];
    const turns = { early: early.receipt.turn, late: late.receipt.turn };
    const hash = late.chain[early.last - late.receipt.first];
    if (hash === early.hash) return ["good", say("continues", turns)];
    return ["bad", say(hash ? "rewritten" : "apart", turns)];
  });
}

function againstPosts(own) {
  const typed = byId("posted").value.trim().toLowerCase();
  // A player may paste the whole post.
  const posted = (typed.match(/[0-9a-f]{64}/) || [typed])[0];
  const nonce = byId("nonce").value.trim().split(/\s+/).join(" ");
  const findings = [];
  if (!posted) findings.push(["warning", say(byId("uncommitted") ? "uncommitted" : "compare")]);
  else findings.push(posted === own.commitment ? ["good", say("committed")] : ["bad", say("secret")]);
  if (nonce && own.rows.length) {
    // A report prints it in quotation marks.
    const used = [nonce, nonce.replace(/^["„“«'](.*)["”“»']\.?$/, "$1")].find((one) => own.nonces.includes(one));
    findings.push(used ? ["good", say("mixed", { nonce: used })] : ["bad", say("nonce", { nonce })]);
  }
  return findings;
}

function element(tag, text, tone) {
  const made = Object.assign(document.createElement(tag), { textContent: text });
  if (tone) made.className = `tone-${tone}`;
  return made;
}

function conclude(findings) {
  const failures = findings.filter(([tone]) => tone === "bad");
  const verdict = failures.length ? "fails" : "holds";
  const shown = new Map((failures.length ? failures : findings).map(([tone, text]) => [text, tone]));
  byId("result").className = verdict;
  byId("verdict").textContent = say(verdict);
  byId("findings").replaceChildren(...[...shown].map(([text, tone]) => element("li", text, tone)));
}

function drawDice(rows) {
  for (const { thrown, marks } of rows) {
    const kinds = marks.includes("wrong") ? ["wrong"] : [...new Set(marks)];
    const tone = { follows: "good", wrong: "bad" }[kinds.join()] || "warning";
    const round = thrown.slot.bout && thrown.slot.round && say("round", thrown.slot);
    document.querySelector("#dice tbody").insertRow().append(
      element("td", [thrown.roller, purposeOf(thrown), round].filter(Boolean).join(", ")),
      element("td", `${say("die", thrown)}: ${thrown.faces.join(" ")}`),
      element("td", kinds.map((kind) => say(kind)).join(", "), tone),
    );
  }
}

function tryToExamine(text) {
  try {
    return examine(read(text));
  } catch {
    return null;
  }
}

function start() {
  const own = tryToExamine(byId("receipt").textContent);
  if (!own) return conclude([["bad", say("unreadable", { path: document.title })]]);
  byId("commitment").textContent = own.commitment;
  byId("nonces").textContent = own.nonces.join("; ") || "-";
  byId("hash").textContent = own.hash;
  drawDice(own.rows);

  let others = [];
  function check() {
    const counted = Object.entries(own.counts).filter(([name, count]) => count || name === "checked");
    const examined = [own, ...others.map((one) => one.examined).filter(Boolean)];
    conclude([
      ...own.problems.map((text) => ["bad", text]),
      ...others.flatMap(({ path, examined }) =>
        examined
          ? examined.problems.map((text) => ["bad", `${path}: ${text}`])
          : [["bad", say("unreadable", { path })]]),
      ...counted.map(([name, count]) => [name === "checked" ? "good" : "warning", say(name, { count })]),
      ...againstPosts(own),
      ...succession(examined),
    ]);
  }
  byId("posted").oninput = byId("nonce").oninput = check;
  byId("others").onchange = async ({ target }) => {
    const load = async (file) => ({ path: file.name, examined: tryToExamine(await file.text()) });
    others = await Promise.all([...target.files].map(load));
    check();
  };
  check();
}

start();
