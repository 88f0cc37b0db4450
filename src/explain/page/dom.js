// Small helpers for writing to the page.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Joins the markup for each of `count` numbers from 0.
 * @param {number} count
 * @param {(index: number) => string} markup
 */
export const repeat = (count, markup) =>
  Array.from({ length: count }, (_, i) => markup(i)).join("");

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * Calls `act` when a child of the element that has a `data-value` is clicked.
 * @param {string} id
 * @param {(value: string) => void} act
 * @param {"click" | "mousedown"} event
 */
export function onChoice(id, act, event = "click") {
  byId(id).addEventListener(event, ({ target }) => {
    const value = /** @type {Element} */ (target)
      .closest("[data-value]")
      ?.getAttribute("data-value");
    if (value) act(value);
  });
}

/**
 * Sets an element's text, unless it has that text: a screen reader would read it out again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {Map<string, string>} */
const lastMarkup = new Map();

/**
 * Sets an element's content, unless it has that content: most steps leave the tree as it is.
 * @param {string} id
 * @param {string} markup
 */
export function setMarkup(id, markup) {
  if (lastMarkup.get(id) !== markup) byId(id).innerHTML = markup;
  lastMarkup.set(id, markup);
}
