// The method's source, with the lines of the current step marked.

import { DATA } from "./data.js";
import { byId } from "./dom.js";

/** @import { Method } from "./data.js" */
/** @import { Moment } from "./search.js" */

const TOKENS =
  /('.'|\b\d+\b)|\b(as|continue|else|fn|for|if|impl|in|let|mut|pub|return|struct|while)\b/g;

/** @param {Method} method */
const listingOf = (method) => DATA.listings.filter((listing) => listing.method === method)[0];

/** @param {Method} method */
export function loadSource(method) {
  const lines = listingOf(method).lines.map((line) => {
    const text = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    const coloured = text.replace(TOKENS, (token, literal) =>
      literal ? `<i>${token}</i>` : `<b>${token}</b>`,
    );
    return `<span>${coloured}\n</span>`;
  });
  byId("source").innerHTML = lines.join("");
}

/** @param {Moment} moment */
export function markSource({ search, step }) {
  const { marks, lines } = listingOf(search.method);
  const entry = lines.findIndex((line) => line.includes("fn fill("));
  const [first, last] = (step && marks[step.kind]) ?? [entry, entry];
  const spans = /** @type {HTMLElement[]} */ ([...byId("source").children]);
  spans.forEach((span, index) => span.classList.toggle("current", index >= first && index <= last));

  // Show `fill` from its first line, unless that would hide the marked lines.
  const pane = byId("source-pane");
  const bottom = spans[last].offsetTop + 2 * spans[last].offsetHeight;
  if (
    !step ||
    spans[first].offsetTop < pane.scrollTop ||
    bottom > pane.scrollTop + pane.clientHeight
  ) {
    pane.scrollTop = Math.max(spans[entry].offsetTop, bottom - pane.clientHeight);
  }
}
