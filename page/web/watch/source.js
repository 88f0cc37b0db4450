// The method's source, with the lines of the current step marked.

import { Choice } from "../choice.js";
import { DATA } from "../data.js";
import { byId, clamp, onClick } from "../dom.js";
import { copy } from "../export.js";
import { CODES, change, settings } from "../settings.js";
import { remember } from "../storage.js";

/** @import { Listing } from "../data.js" */

/** @type {Listing | undefined} */
let shown;

const codes = new Choice("codes", (code) => {
  remember("code", code);
  change({ code });
});

onClick("copy", () => {
  copy("copy", shown?.text ?? "", () => {
    getSelection()?.selectAllChildren(byId("source"));
    return "copy.selected";
  });
});

/** @param {string} kind The kind of the step, or `start`. */
export function drawSource(kind) {
  const listings = DATA.listings[settings.method];
  const code = settings.code in listings ? settings.code : "python";
  const listing = listings[code];
  const [source, pane] = [byId("source"), byId("source-pane")];
  if (listing !== shown) {
    source.innerHTML = listing.lines.map(({ html }) => `<div>${html || "<br>"}</div>`).join("");
    pane.scrollTop = 0;
    shown = listing;
  }
  const lines = /** @type {HTMLElement[]} */ ([...source.children]);
  const marked = lines.filter((_, index) => listing.lines[index].kinds.includes(kind));

  // Scroll no further than it takes to show the marked lines, and a little around them.
  const [first, last] = [marked[0], marked.at(-1)];
  if (last) {
    const around = 2 * last.offsetHeight;
    const bottom = last.offsetTop + last.offsetHeight + around;
    pane.scrollTop = clamp(pane.scrollTop, bottom - pane.clientHeight, first.offsetTop - around);
  }
  for (const line of lines) line.classList.toggle("current", marked.includes(line));
  codes.show(Object.keys(listings), code, (code) => CODES[code]);
}
