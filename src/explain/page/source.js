// The method's source, with the lines of the current step marked.

import { DATA } from "./data.js";
import { byId, clamp } from "./dom.js";

/** @import { Method } from "./data.js" */
/** @import { Moment } from "./search.js" */

const TOKENS =
  /('.'|\b\d+\b)|\b(as|continue|else|fn|for|if|impl|in|let|mut|pub|return|struct|while)\b/g;

/** @param {Method} method */
const listingOf = (method) => DATA.listings.filter((listing) => listing.method === method)[0];

/** @param {Method} method The line on which the recursion begins. */
const entryLine = (method) =>
  listingOf(method).lines.findIndex((line) => line.includes("fn fill("));

const lineElements = () => /** @type {HTMLElement[]} */ ([...byId("source").children]);

/** @param {Method} method */
export function loadSource(method) {
  const lines = listingOf(method).lines.map((line) => {
    // Half the indentation leaves room for a larger font.
    const narrow = line.replaceAll("    ", "  ");
    const text = narrow.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    const coloured = text.replace(TOKENS, (token, literal) =>
      literal ? `<i>${token}</i>` : `<b>${token}</b>`,
    );
    return `<span>${coloured}\n</span>`;
  });
  byId("source").innerHTML = lines.join("");
  byId("source-pane").scrollTop = lineElements()[entryLine(method)].offsetTop;
}

/** @param {Moment} moment */
export function markSource({ search, step }) {
  const entry = entryLine(search.method);
  const [first, last] = (step && listingOf(search.method).marks[step.kind]) ?? [entry, entry];
  const lines = lineElements();

  // Scroll no further than it takes to show the marked lines.
  const pane = byId("source-pane");
  const bottom = lines[last + 1].offsetTop + lines[last + 1].offsetHeight;
  pane.scrollTop = clamp(pane.scrollTop, bottom - pane.clientHeight, lines[first].offsetTop);
  lines.forEach((line, index) => line.classList.toggle("current", index >= first && index <= last));
}
