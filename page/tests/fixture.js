// One browser for a file of tests, and a fresh tab for each test, which must end without a fault.

import { after, afterEach, beforeEach } from "node:test";

import { Tab, launch } from "./browser.js";

export const browser = await launch();

/** @type {Tab} */
export let tab;

/** Replaces the tab with one that has these options, such as a phone's. */
export async function useTab(options) {
  await tab.close();
  tab = await Tab.in(browser, options);
}

export const phone = (width, height) => ({
  viewport: { width, height },
  isMobile: true,
  hasTouch: true,
});

beforeEach(async () => (tab = await Tab.in(browser)));
afterEach(() => tab.close());
after(() => browser.close());
