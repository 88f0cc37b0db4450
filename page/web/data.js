// What build.js puts into the page, besides its scripts and styles.

/**
 * @typedef {object} Listing
 * @property {string} text The source, to copy.
 * @property {{html: string, kinds: string[]}[]} lines Each with the kinds of step that mark it.
 */

/**
 * `library` is the WebAssembly, gzipped, in Base64. `listings` go by method, then by language.
 * @type {{library: string, worker: string, listings: Record<string, Record<string, Listing>>}}
 */
export const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
