// Takes the picture in the docs.

import { fileURLToPath } from "node:url";

import { address, browser, newTab, settled } from "./browser.js";

const { page } = await newTab({ viewport: { width: 1440, height: 810 } });
await page.goto(`${address("8")}#method=sets&step=9038`);
await settled(page);
await page.screenshot({
  path: fileURLToPath(new URL("../../docs/images/explain.png", import.meta.url)),
});
await browser.close();
