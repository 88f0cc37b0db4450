// The search tree, by mouse, by keyboard and by touch.

import assert from "node:assert/strict";
import { test } from "node:test";

import { phone, tab, useTab } from "./fixture.js";

/** The step and the centre of each node that matches. */
const nodes = (selector = ".node") =>
  tab.page.locator(`#tree ${selector}`).evaluateAll((found) =>
    found.map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return { step: Number(node.dataset.value), x: x + width / 2, y: y + height / 2 };
    }),
  );

const leftmost = async () => (await nodes(".dead-end"))[0].step;

test("it grows, marks its leaves, and takes a click on a node", async () => {
  await tab.open("n=4");
  assert.equal(await tab.count("#tree .node:not(.future)"), 1);
  await tab.press("End (End)");
  assert.equal(await tab.count("#tree .node:not(.future)"), 17);
  assert.deepEqual([await tab.count(".node.dead-end"), await tab.count(".node.solution")], [4, 2]);
  await tab.click(".node.solution >> nth=-1");
  assert.match(await tab.text("#sentence"), /^Solution 2/);
  await tab.click(".node.dead-end >> nth=0");
  assert.equal(await tab.step(), 8);
});

test("it keeps the path in view, scrolls by wheel and by drag, and has an overview", async () => {
  await tab.open("step=20000");
  assert.equal(await tab.count("#tree .node.path"), 1 + (await tab.count("#board .queen")));
  const before = await leftmost();
  const [{ x, y }] = await nodes(".past");
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + 200, y, { steps: 4 });
  await tab.page.mouse.up();
  await tab.settled();
  assert.ok((await leftmost()) < before && (await tab.step()) === 20_000);
  await tab.page.mouse.wheel(-50_000, 0);
  await tab.click('.node[data-value="2"]');
  assert.equal(await tab.step(), 2);
  await tab.click("#overview");
  assert.ok(Math.abs((await tab.step()) - 33_588 / 2) < 500);
});

test("the keyboard chooses nodes and scrolls", async () => {
  await tab.open("step=2");
  await tab.page.focus("#tree-pane");
  assert.ok(await tab.page.getByText("Arrows choose a node").isVisible());
  const walk = { ArrowDown: "1,2", ArrowRight: "1,3", ArrowUp: "0,0" };
  for (const [key, square] of [
    ...Object.entries(walk),
    ["ArrowRight", "0,1"],
    ["ArrowLeft", "0,0"],
  ]) {
    await tab.keys(key);
    assert.equal(
      await tab.text("#sentence"),
      `Place a queen on (${square}), which no queen attacks.`,
    );
  }
  await tab.keys("End");
  const before = await leftmost();
  await tab.keys("PageUp");
  assert.ok((await leftmost()) < before && (await tab.step()) === 33_588);
  await tab.keys("PageDown");
  assert.equal(await leftmost(), before);
});

test("a double click stays on its node, and the tree stays still", async () => {
  for (const pick of [0, 1, 5, -1]) {
    await tab.open("step=20000&lang=en");
    const before = await nodes();
    const { step, x, y } = (await nodes(":is(.past, .future).node")).at(pick);
    await tab.page.mouse.dblclick(x, y, { delay: 60 });
    await tab.settled();
    assert.equal(await tab.step(), step);
    assert.deepEqual(
      (await nodes()).map((node) => Math.round(node.x)),
      before.map((node) => Math.round(node.x)),
    );
    await tab.open("step=0");
  }
});

test("a node takes a click while the search plays", async () => {
  await tab.open("method=loops&n=4");
  await tab.fill("#speed", "4");
  const [{ x, y }] = await nodes();
  await tab.page.click("#play");
  await tab.page.mouse.click(x, y, { delay: 300 });
  await tab.settled();
  assert.deepEqual([await tab.step(), await tab.text("#play-label")], [0, "Play"]);
});

test("on a phone, a tap on a node brings the board into sight", async () => {
  await useTab(phone(390, 750));
  await tab.open("step=20000");
  await tab.page.locator("#tree-pane").evaluate((pane) => pane.scrollIntoView());
  const { step, x, y } = (await nodes(".past")).at(-1);
  await tab.page.touchscreen.tap(x, y);
  await tab.page.waitForFunction(
    () => document.getElementById("board").getBoundingClientRect().top >= 0,
  );
  await tab.settled();
  assert.equal(await tab.step(), step);
  const [board, controls] = await Promise.all(
    ["#board", "#controls"].map((id) => tab.page.locator(id).boundingBox()),
  );
  assert.ok(board.y + board.height <= controls.y);
});
