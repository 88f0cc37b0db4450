// The board and the state's card must agree with the sentence.

import assert from "node:assert/strict";
import { test } from "node:test";

import { tab } from "./fixture.js";

const cells = () => tab.texts("#state .cells");
const outcomes = () => tab.texts("#state .outcome");

test("a rejection shows the attacked squares, the line and the scanned squares", async () => {
  await tab.open("n=4&step=12");
  assert.match(await tab.text("#sentence"), /^Reject \(2,1\): the queen on \(1,2\)/);
  assert.equal(await tab.count("#board .attacked"), 7);
  assert.deepEqual(await tab.squares("#board .attack"), ["1,2"]);
  assert.equal(await tab.page.getAttribute("#board .attack", "d"), "M.5.5l-1 1");
  assert.deepEqual(await tab.squares("#board .scanned"), ["0,1", "1,0", "1,1", "1,2"]);
  assert.deepEqual(await cells(), ["··", "·", "Q"]);
  assert.deepEqual(await outcomes(), ["no Q", "no Q", "attacked"]);
});

test("a scan goes down to a given queen", async () => {
  await tab.open("n=4&place=3,0&step=2");
  assert.deepEqual(await tab.squares("#board .scanned"), ["1,0", "2,0", "3,0"]);
  assert.deepEqual(await outcomes(), ["attacked", "not needed", "not needed"]);
});

test("a square that is only tried has had nothing scanned", async () => {
  await tab.open("n=4&step=9");
  assert.equal(await tab.text("#sentence"), "Try (2,0).");
  assert.deepEqual([await tab.count("#board .scanned"), await cells()], [0, ["", "", ""]]);
});

test("at a dead end, the row that is named has no clear square", async () => {
  for (const link of ["method=scan&step=17", "method=bitmask&step=5", "method=forward&step=5"]) {
    await tab.open(`n=4&${link}`);
    assert.match(await tab.text("#sentence"), /^Dead end.* row 2 has no/);
    const attacked = await tab.squares("#board .attacked");
    assert.equal(attacked.filter((square) => square.startsWith("2,")).length, 4);
    assert.deepEqual(await tab.squares("#board .row"), ["2,0"]);
  }
});

test("the sets say what is sought, what is taken and what is added", async () => {
  await tab.open("method=sets&n=4&step=7");
  assert.deepEqual(await outcomes(), ["has 2?", "has 1?", "has 3?"]);
  await tab.keys("ArrowRight");
  assert.deepEqual(await cells(), ["02", "01", "03"]);
  assert.deepEqual(await outcomes(), ["2 added", "1 added", "3 added"]);
  await tab.open("method=sets&n=4&step=12");
  assert.deepEqual(await outcomes(), ["1 free", "-1 free", "3 taken"]);
  assert.equal(await tab.text("#state .cell.hit"), "3");
});

test("the masks and the chosen columns", async () => {
  await tab.open("method=bitmask&n=4&step=2");
  assert.deepEqual(await cells(), ["1000", "0100", "0000", "0011"]);
  await tab.open("method=loops&n=4&step=9");
  assert.deepEqual(await tab.texts("#state .cell.hit"), ["0", "0"]);
  assert.equal(await tab.text("#state-note"), "Full board number 1.");
});

test("in Chinese, the methods and the state's labels are Chinese", async () => {
  for (const method of ["loops", "scan", "sets", "bitmask", "forward", "fewest", "repair"]) {
    await tab.open(`method=${method}&step=12&lang=zh`);
    for (const label of await tab.texts("#methods button, #work th, #state dt, #state .outcome")) {
      assert.match(label, /\p{Script=Han}/u);
    }
  }
});
