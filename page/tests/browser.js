// Opens the page in a browser, and runs the `queens` binary to compare it with.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

const BINARY =
  process.env.QUEENS ?? fileURLToPath(new URL("../../target/debug/queens", import.meta.url));

/** The address of the built page. */
export const PAGE = new URL("../../docs/index.html", import.meta.url).href;

const IN_FIREFOX = process.env.BROWSER_UNDER_TEST === "firefox";

export const folder = mkdtempSync(join(tmpdir(), "queens-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** What `queens` prints, with `args` split at spaces. */
export function queens(args, input = "") {
  const run = spawnSync(BINARY, args.split(" "), { encoding: "utf8", maxBuffer: Infinity, input });
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  return run.stdout;
}

/** The steps of `queens explain`. */
export const stepsOf = (args) => JSON.parse(queens(`explain ${args} --json`)).steps;

/** Has `queens explain` write the page, and gives its address. */
export function written(args) {
  const file = join(folder, `${args.replace(/\W+/g, "-")}.html`);
  execFileSync(BINARY, ["explain", ...args.split(" "), "--html", file]);
  return pathToFileURL(file).href;
}

// Playwright is pinned: later versions send commands that Firefox ESR does not know.
export const launch = () =>
  IN_FIREFOX
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

/** Within one document. Playwright's `goto` can miss that in Firefox, as the page rewrites it. */
function followLink(link) {
  if (location.hash === `#${link}`) return undefined;
  location.hash = link;
  return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
}

/** A tab. Each action waits until the page has drawn its outcome. */
export class Tab {
  /** Its errors, and what it tries to fetch. */
  faults = [];

  static async in(browser, options = {}) {
    return new Tab(await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options }));
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => {
      const isOwn = request.isNavigationRequest() || /^(blob|data):/.test(request.url());
      if (!isOwn) this.faults.push(request.url());
    });
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }

  settled() {
    return this.page.evaluate(async () => {
      for (let calm = 0; calm < 2;) {
        await new Promise(requestAnimationFrame);
        calm = document.body.hasAttribute("data-busy") ? 0 : calm + 1;
      }
    });
  }

  /** @param link The part after `#`. */
  async open(link = "", address = PAGE) {
    if (this.page.url().startsWith(address)) await this.page.evaluate(followLink, link);
    else await this.page.goto(`${address}#${link}`);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Clicks the button of this name. */
  async press(name, within = "body") {
    await this.page.locator(within).getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settled();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async fill(selector, value) {
    await this.page.fill(selector, value);
    await this.settled();
  }

  text = (selector) => this.page.locator(selector).textContent();
  texts = (selector) => this.page.locator(selector).allTextContents();
  count = (selector) => this.page.locator(selector).count();
  step = async () => Number(await this.page.inputValue("#timeline"));
  chosen = () => this.texts('header [aria-pressed="true"]:visible');

  /** The squares of the board's marks, as `row,col`. */
  squares = (selector) =>
    this.page.locator(selector).evaluateAll((marks) => {
      const name = (mark) => mark.getAttribute("transform").match(/\d+/g).reverse().join(",");
      return marks.map(name).sort();
    });
}
