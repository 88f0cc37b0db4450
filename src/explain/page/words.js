// The page's words. They come from messages.json, as the terminal's do.

import { DATA } from "./data.js";

/** @import { Square } from "./data.js" */
/** @import { Moment } from "./search.js" */

const COMMAS = new Intl.NumberFormat("en");

export const language = () => (document.documentElement.lang.startsWith("zh") ? "zh" : "en");

/** @type {(value: string | number) => string} */
export const spell = (value) => (typeof value === "number" ? COMMAS.format(value) : value);

/** @param {Square} square */
export const squareName = ({ row, col }) => `${row},${col}`;

/**
 * The message with this key, with each `{name}` replaced by its value.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  return DATA.messages[key][language()].replace(/{(\w+)}/g, (_, name) => spell(values[name]));
}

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

/** @param {Moment} moment */
export function sentence({ step, search, position }) {
  if (!step) return say("start");
  if (step.kind === "solution") {
    return say(step.message, { number: search.count("solution", position) });
  }
  const attacker = step.kind === "reject" ? squareName(step.attacker) : "";
  return say(step.message, { square: squareName(step), attacker, below: step.row + 1 });
}
