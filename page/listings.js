// Reads the sources in listings/. A comment such as `#: try` or `//: place` at the end of a line
// names the kinds of step that mark it, and is no part of what learners see.

import { readFileSync, readdirSync } from "node:fs";

const FOLDER = new URL("listings/", import.meta.url);
const METHODS = ["loops", "scan", "sets", "bitmask", "forward", "fewest", "repair"];
const ENDINGS = { python: "py", java: "java", cpp: "cpp", javascript: "js", rust: "rs" };

function read(method, code) {
  const source = readFileSync(new URL(`${method}.${ENDINGS[code]}`, FOLDER), "utf8");
  const lines = source
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => {
      const [text, kinds] = line.split(/ +(?:#|\/\/): /);
      return { text, kinds: kinds?.split(" ") ?? [] };
    });
  return { method, code, lines, text: lines.map(({ text }) => `${text}\n`).join("") };
}

const files = readdirSync(FOLDER);

/** Each with its `method`, its language as `code`, its clean `text`, and its marked `lines`. */
export const LISTINGS = METHODS.flatMap((method) =>
  Object.keys(ENDINGS)
    .filter((code) => files.includes(`${method}.${ENDINGS[code]}`))
    .map((code) => read(method, code)),
);
