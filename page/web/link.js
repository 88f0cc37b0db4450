// The link that reopens what the page shows, such as `#method=sets&n=8&step=1200&lang=zh`.

import { CODES, MAX_N, METHODS, MODES, defaults, includes, settings } from "./settings.js";

/** @import { Pair } from "./answers.js" */
/** @import { Settings } from "./settings.js" */

/** In an `iframe`'s `srcdoc`, as in a notebook, the page has no address of its own. */
export const HAS_ADDRESS = location.protocol !== "about:";

/** A longer pasted text stays out of the link. */
export const MAX_LINKED_TEXT = 20_000;

/** Safari lets a page change its address 100 times in 30 seconds. */
const PAUSE_MS = 320;

/** @type {(names: string[]) => (text: string) => string | undefined} */
const oneOf = (names) => (text) => names.find((name) => name === text.trim().toLowerCase());

/** @param {string} text With or without separators between the thousands. */
const digits = (text) => text.replace(/[,_\s]/g, "").match(/^\d+$/)?.[0];

/** @type {(most: number) => (text: string) => number | undefined} */
const upTo = (most) => (text) => (Number(digits(text)) <= most ? Number(digits(text)) : undefined);

/** @type {(text: string, read: Settings) => Pair[] | undefined} */
function squares(text, { n }) {
  /** @type {Pair[]} */
  const found = [];
  for (const name of text.split(";").filter((name) => name.trim())) {
    const [row, col] =
      name
        .match(/^\s*(\d+),(\d+)\s*$/)
        ?.slice(1)
        .map(Number) ?? [];
    if (!(row < n && col < n)) return undefined;
    if (!includes(found, [row, col])) found.push([row, col]);
  }
  return found;
}

/**
 * How to read each field, given those before it. `undefined` means that it is no good.
 * @type {Record<keyof Settings, (text: string, read: Settings) => unknown>}
 */
const READERS = {
  mode: oneOf(MODES),
  lang: (text) => oneOf(["en", "zh"])(text.split(/[-_]/)[0]),
  n: upTo(MAX_N),
  place: squares,
  block: squares,
  method: oneOf(METHODS),
  seed: (text) => [digits(text)].find((seed) => seed && BigInt(seed) < 2n ** 64n),
  step: (text) => digits(text) && Math.min(Number(digits(text)), Number.MAX_SAFE_INTEGER),
  code: oneOf(Object.keys(CODES)),
  queens: (text, read) => squares(text, read)?.filter((queen) => isFree(queen, read)),
  text: String,
  expect: oneOf(["all", "unique", "any"]),
  size: String,
  shape: String,
  symbols: String,
};

/** @type {(square: Pair, puzzle: Settings) => boolean} */
export const isFree = (square, { place, block }) => !includes([...place, ...block], square);

/** @type {(link: string, read: Settings) => string[]} Reads into `read`, and gives the bad fields. */
function readFields(link, read) {
  const fields = new URLSearchParams(link);
  const bad = [];
  for (const [name, reader] of Object.entries(READERS)) {
    const text = fields.get(name);
    if (!text) continue;
    const value = reader(text, read);
    if (value === undefined) bad.push(`${name}=${text.slice(0, 40)}`);
    else Object.assign(read, { [name]: value });
    // A link that gives the size gives the whole search.
    if (name === "n" && value !== undefined)
      Object.assign(read, { place: [], block: [], seed: "0" });
  }
  return bad;
}

/** @param {string} address Its fields go over the options that the page was written with. */
export function readLink(address) {
  const read = defaults();
  readFields(document.documentElement.dataset.opens ?? "", read);
  const bad = readFields(new URL(address).hash.slice(1), read);
  return { read, bad };
}

/** @param {Pair[]} list */
const spellSquares = (list) => list.join(";");

function currentLink() {
  const { mode, lang, n, method, seed, step, code, text, expect, size, shape, symbols } = settings;
  const puzzle = { n, place: spellSquares(settings.place), block: spellSquares(settings.block) };
  const fields = {
    watch: {
      method,
      ...puzzle,
      seed: seed === "0" ? "" : seed,
      step,
      lang,
      code: code === "python" ? "" : code,
    },
    play: { mode, ...puzzle, queens: spellSquares(settings.queens), lang },
    check: {
      mode,
      expect,
      size,
      shape,
      symbols,
      lang,
      text: text.length > MAX_LINKED_TEXT ? "" : text,
    },
  }[mode];
  const given = Object.entries(fields ?? {}).filter(([, value]) => value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `#${query}`.replace(/%2C|%3B/g, decodeURIComponent);
}

export function writeLink() {
  try {
    history.replaceState(null, "", currentLink());
  } catch {
    // A sandbox may forbid it. The page works all the same.
  }
}

let [resting, stale] = [false, false];

/** Writes the link now or, if it has just been written, after a pause. */
export function updateLink() {
  stale = resting;
  if (resting || !HAS_ADDRESS) return;
  writeLink();
  resting = true;
  setTimeout(() => {
    resting = false;
    if (stale) updateLink();
  }, PAUSE_MS);
}
