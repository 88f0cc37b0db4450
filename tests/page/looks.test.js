// The page on different screens, in both themes and both languages.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import axe from "axe-core";

import { address, browser, newTab, settled } from "./browser.js";

const EIGHT = address("8");
after(() => browser.close());

const SCREENS = [
  { width: 1920, height: 1080, colorScheme: "light", lang: "en" },
  { width: 1280, height: 720, colorScheme: "dark", lang: "zh" },
  { width: 800, height: 600, colorScheme: "dark", lang: "en" },
  { width: 360, height: 740, colorScheme: "light", lang: "en" },
  { width: 360, height: 740, colorScheme: "dark", lang: "zh" },
];

/** Steps at which the state is at its largest, or the sentence at its longest. */
const CROWDED = [
  "method=loops&step=14840",
  "method=sets&step=9001",
  "method=scan&step=1857",
  "method=bitmask&step=331",
  "method=sets&step=1857",
];

/** The page and the cards whose content sticks out. */
const overflowing = () => {
  const cards = [...document.querySelectorAll(".card")].filter(
    (card) => card.scrollWidth > card.clientWidth || card.scrollHeight > card.clientHeight,
  );
  const page = document.documentElement.scrollWidth > innerWidth ? ["page"] : [];
  return [...page, ...cards.map((card) => card.className)];
};

for (const { colorScheme, lang, ...viewport } of SCREENS) {
  test(`${viewport.width} px, ${colorScheme}, ${lang}: it fits, and is accessible`, async () => {
    const { page, faults } = await newTab({ viewport, colorScheme });
    for (const link of CROWDED) {
      await page.goto(`${EIGHT}#${link}&lang=${lang}`);
      await settled(page);
      assert.deepEqual(await page.evaluate(overflowing), [], link);
    }
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target}`),
    );
    assert.deepEqual([...found, ...faults], []);
    await page.close();
  });
}

test("the theme follows the system, and the button switches it", async () => {
  const { page } = await newTab({ colorScheme: "dark" });
  const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
  await page.goto(EIGHT);
  assert.equal(await scheme(), "dark");
  await page.getByRole("button", { name: "Light or dark" }).click();
  assert.equal(await scheme(), "light");
});
