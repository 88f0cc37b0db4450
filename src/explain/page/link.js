// The link that reopens a step: `#method=sets&n=8&step=1200&lang=zh`.

import { byId } from "./dom.js";
import { language, say } from "./words.js";

/** @import { Moment } from "./search.js" */

/** In an `iframe`'s `srcdoc`, as in a notebook, the page has no address of its own. */
export const HAS_ADDRESS = location.protocol !== "about:";

/** Browsers limit how often a page may change its address, so it waits for a rest this long. */
const REST_MS = 150;

let pendingUpdate = 0;

export const readLink = () => new URLSearchParams(location.hash.slice(1));

/** @param {Moment} moment */
function writeLink({ search: { method, n }, position }) {
  try {
    history.replaceState(null, "", `#method=${method}&n=${n}&step=${position}&lang=${language()}`);
  } catch {
    // A sandbox may forbid it. The search plays all the same.
  }
}

/** @param {Moment} moment */
export function updateLinkSoon(moment) {
  clearTimeout(pendingUpdate);
  if (HAS_ADDRESS) pendingUpdate = setTimeout(writeLink, REST_MS, moment);
}

/** @param {Moment} moment */
export async function copyLink(moment) {
  writeLink(moment);
  try {
    await navigator.clipboard.writeText(location.href);
    byId("link").textContent = say("link.copied");
  } catch {
    byId("link").textContent = say("link.in_address_bar");
  }
  setTimeout(() => (byId("link").textContent = say("link")), 2000);
}
