// The page's words: its own, and those that it shares with the terminal.

import SHARED from "../../src/explain/messages.json";
import OWN from "./words.json";

/** @import { Square, Words } from "./answers.js" */

/** @type {Record<string, Record<string, string>>} */
const MESSAGES = { ...SHARED, ...OWN };

const COMMAS = new Intl.NumberFormat("en");

const language = () => document.documentElement.lang;

/** @type {(value: string | number) => string} */
export const spell = (value) => (typeof value === "number" ? COMMAS.format(value) : value);

/** @param {number} count As `spell`, but rounded where it would not fit a table. */
export const spellShort = (count) =>
  count < 1e10
    ? spell(count)
    : count.toLocaleString(language(), { notation: "compact", maximumSignificantDigits: 3 });

/** @param {Square} square */
export const squareName = ({ row, col }) => `${row},${col}`;

/**
 * The message with this key, with each `{name}` replaced by its value.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return MESSAGES[key][language()].replace(/{(\w+)}/g, (_, name) => spell(values[name]));
}

/** @param {Words} words A message that the library chose. */
export const tell = ({ key, values }) => say(key, values);

/**
 * Puts every fixed label into a language.
 * @param {string} code
 */
export function setLanguage(code) {
  document.documentElement.lang = code;
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = say(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("button")) element.setAttribute("title", label);
  }
}
