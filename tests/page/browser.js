// Writes pages with the `queens` binary, and opens them in Chromium.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const BINARY =
  process.env.QUEENS ?? fileURLToPath(new URL("../../target/debug/queens", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "queens-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});

/** What `queens explain` prints, with `args` split at spaces. */
export function explain(args, ...more) {
  const options = { encoding: "utf8", maxBuffer: Infinity };
  return execFileSync(BINARY, ["explain", ...args.split(" "), ...more], options);
}

/** Writes the page for these arguments, and gives its address. */
export function address(args) {
  const file = join(folder, `${args.replace(/\W+/g, "-")}.html`);
  explain(args, "--html", file);
  return pathToFileURL(file).href;
}

/** A new offline tab, with a list of its errors and of what it tries to fetch. */
export async function newTab(options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    offline: true,
    ...options,
  });
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  return { page, faults };
}

/** Waits until the page has drawn what it has been told. */
export const settled = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
