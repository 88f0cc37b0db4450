// Small helpers for writing to the page.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(id: string, act: (event: MouseEvent) => void) => void} */
export const onClick = (id, act) => byId(id).addEventListener("click", act);

/** @param {Event} event Gives the `data-value` of its target, or of what holds that. */
export const valueAt = ({ target }) =>
  /** @type {Element} */ (target).closest("[data-value]")?.getAttribute("data-value") ?? undefined;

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
 * A label in an SVG, centred on a point.
 * @type {(x: number, y: number, text: string | number) => string}
 */
export const label = (x, y, text) => `<text x="${x}" y="${y}" dy=".35em">${text}</text>`;

/**
 * A new element. Strings among its children stay text.
 * @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Sets an element's text, unless it has that text: a screen reader would read it out again.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {WeakMap<Element, string>} */
const lastMarkup = new WeakMap();

/**
 * Sets an element's content, unless it has that content: most steps leave the tree as it is.
 * No user's text may be in it.
 * @param {Element} target
 * @param {string} markup
 */
export function setMarkup(target, markup) {
  if (lastMarkup.get(target) !== markup) target.innerHTML = markup;
  lastMarkup.set(target, markup);
}

/**
 * The size of an element, kept up to date.
 * @param {string} id
 * @param {() => void} onResize
 */
export function measure(id, onResize) {
  const size = { width: 0, height: 0 };
  new ResizeObserver(([{ contentRect }]) => {
    Object.assign(size, { width: contentRect.width, height: contentRect.height });
    onResize();
  }).observe(byId(id));
  return size;
}
