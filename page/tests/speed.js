// Times the page: opening a link, one step, a jump, and the frames while it plays.

import { PAGE, Tab, launch } from "./browser.js";

/** The median milliseconds from a command until its outcome is in the document. */
async function median(command) {
  const timeline = document.getElementById("timeline");
  const times = [];
  while (times.length < 21) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (command === "jump") timeline.value = timeline.max * ((0.618 * (times.length + 1)) % 1);
    else timeline.stepUp();
    timeline.dispatchEvent(new Event("input"));
    await new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (!document.body.hasAttribute("data-busy")) done(observer.disconnect());
      });
      observer.observe(document.body, { attributes: true });
    });
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[10];
}

async function framesPerSecond() {
  const start = performance.now();
  for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
  return 30_000 / (performance.now() - start);
}

const browser = await launch();
console.log("| Search | Open, ms | Step, ms | Jump, ms | Frames/s at 1,000 steps/s |");
console.log("|---|---|---|---|---|");
for (const [method, n] of [
  ["scan", 8],
  ["scan", 12],
  ["fewest", 12],
  ["loops", 12],
]) {
  const tab = await Tab.in(browser);
  const { page } = tab;
  await page.goto(`${PAGE}#method=${method}&n=${n}&step=2000`);
  const drawn = () => document.getElementById("sentence").textContent && performance.now();
  const figures = [await (await page.waitForFunction(drawn)).jsonValue()];
  await tab.settled();
  figures.push(await page.evaluate(median, "step"), await page.evaluate(median, "jump"));
  await page.fill("#speed", "8");
  await page.click("#first");
  await page.click("#play");
  figures.push(await page.evaluate(framesPerSecond));
  console.log(`| ${method}, n = ${n} | ${figures.map(Math.round).join(" | ")} |`);
  await tab.close();
}
await browser.close();
