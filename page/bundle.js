// Joins the WebAssembly, the scripts, the styles and the listings into one HTML file.
// Usage: node bundle.js LIBRARY.wasm PAGE.html

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";
// Unlike Node's own zlib, it gives the same bytes on every machine.
import { gzipSync } from "fflate";
import hljs from "highlight.js";

import { LISTINGS } from "./listings.js";

const WEB = fileURLToPath(new URL("web/", import.meta.url));
const [library, page] = process.argv.slice(2);

function bundle(entry) {
  const options = {
    bundle: true,
    format: "esm",
    minify: true,
    charset: "utf8",
    target: "es2022",
    write: false,
  };
  return buildSync({ entryPoints: [entry], absWorkingDir: WEB, ...options }).outputFiles[0].text;
}

function highlight(line, language) {
  const [, indent, rest] = line.match(/^( *)(.*)$/);
  const isWide = indent && language !== "javascript";
  const start = isWide ? `<span class="indent">${indent}</span>` : indent;
  return start + hljs.highlight(rest, { language }).value;
}

const listings = {};
for (const { method, code, text, lines } of LISTINGS) {
  const marked = lines.map(({ text, kinds }) => ({ html: highlight(text, code), kinds }));
  (listings[method] ??= {})[code] = { text, lines: marked };
}

const gzipped = gzipSync(readFileSync(library), { level: 9, mtime: 0 });
const data = {
  listings,
  worker: bundle("worker.js"),
  library: Buffer.from(gzipped).toString("base64"),
};

const parts = {
  "/* styles */": bundle("style.css"),
  "/* scripts */": bundle("main.js"),
  // No `<` may stand in a script element, where it could start the closing tag.
  '"{{data}}"': JSON.stringify(data).replaceAll("<", "\\u003c"),
};
let html = readFileSync(`${WEB}page.html`, "utf8");
for (const [marker, part] of Object.entries(parts)) html = html.replace(marker, () => part);
writeFileSync(page, html);
