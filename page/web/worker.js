// Runs the WebAssembly, off the page's thread. The first message is the module, and the rest are
// requests, which are answered in order.

/** @typedef {{memory: WebAssembly.Memory, buffer(length: number): number, answer(): number}} Library */

/** @param {string} base64 */
async function load(base64) {
  const gzipped = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]);
  const bytes = new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip")));
  const { instance } = await WebAssembly.instantiate(await bytes.arrayBuffer());
  return /** @type {Library} */ (/** @type {unknown} */ (instance.exports));
}

/** @type {(library: Library, request: object) => object} */
function answer(library, request) {
  /** @param {number} length */
  const buffer = (length) => {
    const address = library.buffer(length) >>> 0;
    return new Uint8Array(library.memory.buffer, address, length);
  };
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  buffer(bytes.length).set(bytes);
  return JSON.parse(new TextDecoder().decode(buffer(library.answer())));
}

onmessage = ({ data }) => {
  const library = load(data);
  onmessage = ({ data }) =>
    library
      .then((loaded) => postMessage(answer(loaded, data)))
      .catch((error) => postMessage({ crash: String(error) }));
};
