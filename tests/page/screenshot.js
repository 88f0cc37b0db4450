// Takes the picture in the docs, and makes it small with `pngquant`.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { address, browser, newTab, settled } from "./browser.js";

const { page } = await newTab({ viewport: { width: 1440, height: 840 } });
await page.goto(`${address("8")}#method=sets&step=9038`);
await settled(page);
const picture = execFileSync("pngquant", ["--nofs", "-"], { input: await page.screenshot() });
writeFileSync(new URL("../../docs/images/explain.png", import.meta.url), picture);
await browser.close();
