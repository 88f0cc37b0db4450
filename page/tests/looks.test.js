// The page on different screens, in both themes and both languages.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { phone, tab, useTab } from "./fixture.js";

const screen = (width, height) => ({ viewport: { width, height } });

const SCREENS = [
  [screen(1920, 1080), "light", "en"],
  [screen(1280, 720), "dark", "zh"],
  [screen(1100, 900), "light", "en"],
  [screen(800, 600), "dark", "en"],
  [phone(320, 640), "light", "en"],
  [phone(320, 640), "dark", "zh"],
  [phone(750, 342), "light", "en"],
  [phone(844, 390), "dark", "zh"],
];

/** Where the state is at its largest, or the words at their longest. */
const CROWDED = [
  "method=loops&n=12&step=38000000000001",
  "method=scan&n=12&step=21000001",
  "method=sets&n=8&step=1857",
  "method=bitmask&n=12&step=331",
  "method=fewest&n=12&place=5,5&step=3",
  "method=repair&n=12&step=999999",
  "mode=play&n=12&queens=0,0;1,1",
  "mode=check&text=1+3+0+2%0A2+1+3+0",
  "method=sets&n=12&step=9001",
];

/** The page, the cards and the controls whose content sticks out. */
function overflowing() {
  const width = document.documentElement.clientWidth;
  const parts = [...document.querySelectorAll(".card, #controls, button, .cells, html")];
  const sticksOut = (part) =>
    part.scrollWidth > part.clientWidth + 1 ||
    part.getBoundingClientRect().right > width + 1 ||
    (part.matches(".card") && part.scrollHeight > part.clientHeight + 1);
  return parts.filter(sticksOut).map((part) => part.id || part.className || part.tagName);
}

for (const [options, colorScheme, lang] of SCREENS) {
  const { width, height } = options.viewport;
  test(`${width}×${height}, ${colorScheme}, ${lang}: it fits, and is accessible`, async () => {
    await useTab({ ...options, colorScheme });
    for (const [index, link] of CROWDED.entries()) {
      await tab.open(`${link}&lang=${lang}`);
      assert.deepEqual(await tab.page.evaluate(overflowing), [], link);
      if (index < CROWDED.length - 3 || ![1920, 1280, 320].includes(width)) continue;
      await tab.page.evaluate(axe.source);
      const { violations } = await tab.page.evaluate(() => window.axe.run());
      const found = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.target}`));
      assert.deepEqual(found, [], link);
    }
  });
}

test("on a phone, either way up, the board and the controls are seen together", async () => {
  for (const [width, height] of [
    [750, 342],
    [844, 390],
    [568, 320],
    [320, 640],
    [390, 750],
  ]) {
    await useTab(phone(width, height));
    await tab.open("method=sets&step=1857");
    const board = await tab.page.locator("#board").boundingBox();
    const controls = await tab.page.locator("#controls").boundingBox();
    assert.ok(board.y >= 0 && board.y + board.height <= height && board.height > 220);
    assert.ok(board.y + board.height <= controls.y || board.x + board.width <= controls.x);
  }
});

test("the keys are in sight from the start", async () => {
  await tab.open();
  const { y, height } = await tab.page.locator(".keys").boundingBox();
  assert.ok(y > 0 && y + height <= 900);
});
