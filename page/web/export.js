// What the user takes away: a text on the clipboard, or a picture in a file.

import { byId, element } from "./dom.js";
import { say } from "./words.js";

/** What the page's styles may say about a shape. A saved picture must carry it along. */
const PAINT = `fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray stroke-linecap
  stroke-linejoin paint-order font-family font-size font-weight text-anchor`.split(/\s+/);

const SAVED_WIDTH = 960;

/**
 * Copies a text, and says on the button how that went.
 * @param {string} id The button.
 * @param {string} text
 * @param {() => string} instead Gives the user another way, and the key of the words for it.
 */
export async function copy(id, text, instead) {
  const button = byId(id);
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = say("copied");
  } catch {
    button.textContent = say(instead());
  }
  setTimeout(() => (button.textContent = say(button.dataset.say ?? "")), 2000);
}

/**
 * Downloads a picture as it looks on the page.
 * @param {string} id
 * @param {string} name
 */
export function saveSvg(id, name) {
  const original = byId(id);
  const picture = /** @type {SVGSVGElement} */ (original.cloneNode(true));
  const shapes = [picture, ...picture.querySelectorAll("*")];
  [original, ...original.querySelectorAll("*")].forEach((shape, index) => {
    const style = getComputedStyle(shape);
    const inherited = shape === original ? null : getComputedStyle(shape.parentElement ?? shape);
    for (const property of PAINT) {
      const value = style.getPropertyValue(property);
      if (value !== inherited?.getPropertyValue(property))
        shapes[index].setAttribute(property, value);
    }
  });
  picture.querySelector(".targets")?.remove();

  const { x, y, width, height } = picture.viewBox.baseVal;
  const paper = getComputedStyle(original.closest(".card") ?? original).backgroundColor;
  const sheet = `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${paper}"/>`;
  picture.insertAdjacentHTML("afterbegin", sheet);
  picture.setAttribute("width", String(SAVED_WIDTH));
  picture.setAttribute("height", String(Math.round((SAVED_WIDTH * height) / width)));
  const href = svgAddress(new XMLSerializer().serializeToString(picture));
  element("a", { href, download: `${name}.svg` }).click();
}

/** @param {string} svg */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
