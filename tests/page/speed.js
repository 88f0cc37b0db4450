// Times the page at n = 8: opening it, one step, and the frames while it plays at full speed.

import { address, browser, newTab, settled } from "./browser.js";

/** The milliseconds of each of 200 steps, from the click until the frame is painted. */
async function timeSteps() {
  const times = [];
  while (times.length < 200) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    document.getElementById("forward").click();
    // A message is delivered once the frame's style, layout and paint are done.
    await new Promise((done) => {
      addEventListener("message", done, { once: true });
      postMessage("");
    });
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

async function framesPerSecond() {
  const start = performance.now();
  for (let frame = 0; frame < 60; frame++) await new Promise(requestAnimationFrame);
  return 60_000 / (performance.now() - start);
}

const file = address("8");
console.log(
  "| Method | Open, ms | Step, median ms | Step, 95th percentile | Frames/s at 3,000 steps/s |",
);
console.log("|---|---|---|---|---|");
for (const method of ["scan", "bitmask"]) {
  const { page } = await newTab();
  await page.goto(`${file}#method=${method}&step=2000`);
  await settled(page);
  const open = await page.evaluate(() => performance.now());
  const times = await page.evaluate(timeSteps);
  await page.fill("#speed", await page.getAttribute("#speed", "max"));
  await page.click("#play");
  const figures = [open, times[100], times[190], await page.evaluate(framesPerSecond)];
  console.log(`| ${method} | ${figures.map((figure) => figure.toFixed(1)).join(" | ")} |`);
  await page.close();
}
await browser.close();
