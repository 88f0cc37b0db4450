// Takes the picture in the docs, and makes it small with `pngquant`.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { Tab, launch } from "./browser.js";

const browser = await launch();
const tab = await Tab.in(browser, { viewport: { width: 1440, height: 880 } });
await tab.open("method=sets&step=9038");
const picture = execFileSync("pngquant", ["--nofs", "-"], { input: await tab.page.screenshot() });
writeFileSync(new URL("../../docs/images/explain.png", import.meta.url), picture);
await browser.close();
