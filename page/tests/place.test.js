// The user keeps their place: through choices, links, reloads and a change of language.

import assert from "node:assert/strict";
import { test } from "node:test";

import { phone, tab, useTab } from "./fixture.js";

test("after a choice by keyboard, Space plays on", async () => {
  for (const choice of ['#sizes [data-value="6"]', '#methods [data-value="sets"]']) {
    await tab.open("n=8");
    await tab.page.focus(choice);
    await tab.keys("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Space");
    assert.equal(await tab.text("#play-label"), "Pause");
    await tab.keys("Space");
    assert.ok((await tab.step()) >= 3);
  }
});

test("on a narrow screen, the menus choose", async () => {
  await useTab(phone(390, 750));
  await tab.open();
  await tab.page.selectOption("#sizes select", "4");
  await tab.page.selectOption("#methods select", "bitmask");
  await tab.settled();
  assert.equal(await tab.text("#timeline-text"), "Step 0 of 50");
});

test("choosing what is chosen, or coming back from another view, keeps the step", async () => {
  await tab.open("method=sets&n=8&step=1200");
  for (const name of ["sets", "8", "Watch", "Check", "Watch"]) await tab.press(name, "header");
  assert.equal(await tab.step(), 1200);
});

test("the address keeps up with a search that plays", async () => {
  await tab.open();
  await tab.fill("#speed", "6");
  await tab.page.click("#play");
  await tab.page.waitForFunction(() => Number(location.hash.match(/step=(\d+)/)[1]) > 100);
  assert.equal(await tab.text("#play-label"), "Pause");
  await tab.reload();
  assert.ok((await tab.step()) > 100);
});

test("a link keeps its good fields, and names a bad one", async () => {
  const links = {
    "method=sets&n=8&step=1200&lang=zh": ["观看 8 集合", 1200, ""],
    "method=sets&n=99&step=1200": ["Watch 8 sets", 1200, "n=99"],
    "method=Sets&n=6": ["Watch 6 sets", 0, ""],
    "step=1,200": ["Watch 8 scan", 1200, ""],
    "lang=zh-CN&step=5": ["观看 8 扫描", 5, ""],
    "method=fast&n=5&step=7&place=5,0": ["Watch 5 scan", 7, "place=5,0, method=fast"],
    "n=&step=-5&lang=fr": ["Watch 8 scan", 0, "lang=fr, step=-5"],
    "%&step=0.5&seed=18446744073709551616": [
      "Watch 8 scan",
      0,
      "seed=18446744073709551616, step=0.5",
    ],
    "mode=<b>x</b>": ["Watch 8 scan", 0, "mode=<b>x</b>"],
  };
  for (const [link, expected] of Object.entries(links)) {
    await tab.open(link);
    const notice = (await tab.text("#notice")).split("left out: ").at(-1);
    assert.deepEqual([(await tab.chosen()).join(" "), await tab.step(), notice], expected, link);
  }
});

test("the gallery outlasts a change of language, and the work table one of method", async () => {
  await tab.open();
  await tab.keys("End");
  await tab.keys("Home");
  await tab.press("中文");
  assert.equal(await tab.count("#gallery button:visible"), 92);
  await tab.press("穷举");
  assert.equal(await tab.text("#work-title"), "n = 8 时各方法的工作量");
  assert.equal(await tab.text("#timeline-text"), "第 0 步，共 74,299,096 步");
});

test("the theme follows the system, until it is switched", async () => {
  await useTab({ colorScheme: "dark" });
  const scheme = () => tab.page.evaluate(() => getComputedStyle(document.body).colorScheme);
  await tab.open();
  assert.equal(await scheme(), "dark");
  await tab.press("Light or dark");
  await tab.reload();
  assert.equal(await scheme(), "light");
});

test("after Back, the speed slider and its label agree", async () => {
  await tab.open();
  await tab.fill("#speed", "6");
  await tab.page.goto("about:blank");
  await tab.page.goBack();
  await tab.settled();
  assert.deepEqual(
    [await tab.page.inputValue("#speed"), await tab.text("#speed-text")],
    ["6", "100 steps/s"],
  );
});
