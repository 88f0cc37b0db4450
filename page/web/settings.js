// Everything that says what the page shows. A link holds the same fields.

import { DATA } from "./data.js";
import { recall } from "./storage.js";

/** @import { Pair, Setup } from "./answers.js" */

export const MAX_N = 12;
export const MODES = ["watch", "play", "check"];
export const METHODS = Object.keys(DATA.listings);

/** @type {Record<string, string>} The languages of the listings. */
export const CODES = { python: "Python", java: "Java", cpp: "C++", javascript: "JS", rust: "Rust" };

export const defaults = () => ({
  mode: "watch",
  lang: navigator.language.startsWith("zh") ? "zh" : "en",
  // The puzzle, which Watch and Play share.
  n: 8,
  place: /** @type {Pair[]} */ ([]),
  block: /** @type {Pair[]} */ ([]),
  // Watch.
  method: "scan",
  seed: "0",
  step: 0,
  code: recall("code") ?? "python",
  // Play.
  queens: /** @type {Pair[]} */ ([]),
  // Check.
  text: "",
  expect: "all",
  size: "",
  shape: "",
  symbols: "",
});

/** @typedef {ReturnType<typeof defaults>} Settings */

export const settings = defaults();

/** @type {((changed: Set<string>) => void)[]} */
const listeners = [];

/** @param {(changed: Set<string>) => void} listener Gets the names of the fields that changed. */
export const onChange = (listener) => listeners.push(listener);

/** @param {Partial<Settings>} fields */
export function change(fields) {
  const before = new Map(Object.entries(settings));
  const differing = Object.entries(fields).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before.get(name)),
  );
  Object.assign(settings, fields);
  for (const listener of listeners) listener(new Set(differing.map(([name]) => name)));
}

/** @returns {Setup} */
export const setup = () => ({ n: settings.n, place: settings.place, block: settings.block });

/** @param {Partial<Setup>} puzzle Starts the search and the game afresh, on another puzzle. */
export const changePuzzle = (puzzle) =>
  change({ place: [], block: [], ...puzzle, step: 0, queens: [] });

/** @type {(squares: Pair[], square: Pair) => Pair[]} */
export const without = (squares, [row, col]) => squares.filter(([r, c]) => r !== row || c !== col);

/** @type {(squares: Pair[], square: Pair) => boolean} */
export const includes = (squares, square) => without(squares, square).length < squares.length;
