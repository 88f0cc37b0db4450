// Play. Its counts and its puzzles are checked against `queens count`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { queens } from "./browser.js";
import { tab } from "./fixture.js";

const put = (square) => tab.click(`#play-board [data-value="${square}"]`);
const remaining = () => tab.text("#play-solutions");

async function hint() {
  await tab.press("Hint");
  const [square] = await tab.squares("#play-board .frame");
  assert.ok((await tab.text("#hint-text")).includes(`(${square})`));
  return square;
}

test("it counts what remains, draws clashes, and undoes", async () => {
  await tab.open("mode=play");
  assert.equal(await remaining(), "92");
  await put("4,1");
  assert.equal(await remaining(), queens("count 8 --place 4,1").trim());
  for (const square of ["4,5", "1,4"]) await put(square);
  assert.equal(await tab.count("#play-board .attack"), 2);
  assert.equal(await tab.text("#play-status"), "The queens on (1,4) and (4,1) attack each other.");
  assert.deepEqual([await remaining(), await hint()], ["0", "1,4"]);
  await tab.press("Undo");
  await put("4,5");
  assert.deepEqual(await tab.squares("#play-board .queen"), ["4,1"]);
  assert.equal(await tab.text("#hint-text"), "");
});

test("each hint gives its reason", async () => {
  const reasons = {
    "n=4&queens=0,1": /\(1,3\): it is the only safe square in row 1/,
    "n=4&block=0,0;1,0;3,0": /\(2,0\): column 0 needs one/,
    "n=4&block=0,2;0,3": /\(0,1\).* search shows that the others lead to dead ends/,
    "n=5&queens=0,1;3,0": /\(1,4\).* would leave some row with none/,
    "n=8": /keeps the most solutions: 18 of 92/,
    "n=6&queens=1,3;0,0": /off \(0,0\). Solutions that remain without her: 1/,
    "n=6&queens=0,0;5,1;2,3": /More than one queen/,
    "n=3": /no solution/,
  };
  for (const [link, reason] of Object.entries(reasons)) {
    await tab.open(`mode=play&${link}`);
    await tab.press("Hint");
    assert.match(await tab.text("#hint-text"), reason, link);
  }
});

for (const [name, mark, option] of [
  ["Puzzle with queens", "given", "--place"],
  ["Puzzle with blocks", "blocked", "--block"],
]) {
  test(`${name}: it has one solution, to which the hints lead`, async () => {
    await tab.open("mode=play&n=7");
    await tab.press(name);
    const clues = await tab.squares(`#play-board .${mark}`);
    assert.equal(queens(`count 7 ${clues.map((clue) => `${option} ${clue}`).join(" ")}`), "1\n");
    await put(clues[0]);
    assert.deepEqual(await tab.squares(`#play-board .${mark}`), clues);
    for (let left = 7 - (await tab.count("#play-board .queen")); left > 0; left--) {
      await put(await hint());
      assert.equal(await remaining(), "1");
    }
    assert.match(await tab.text("#play-status"), /^Solved/);

    await tab.page.waitForFunction(
      () =>
        location.hash.match(/queens=[^&]*/)?.[0].split(";").length ===
        document.querySelectorAll("#play-board .queen:not(.given)").length,
    );
    await tab.reload();
    assert.match(await tab.text("#play-status"), /^Solved/);
    await tab.press("Watch");
    assert.equal(await tab.text("#gallery-title"), "Solutions found: 0 of 1");
  });
}

test("a size with no puzzle says so", async () => {
  await tab.open("mode=play&n=3&lang=zh");
  await tab.press("给定皇后的谜题");
  assert.match(await tab.text("#notice"), /n = 3.*没有谜题/);
});

test("the keyboard places queens", async () => {
  await tab.open("mode=play&n=4");
  await tab.page.focus('#play-board [tabindex="0"]');
  await tab.keys("ArrowUp", "ArrowRight", "Enter");
  await tab.keys("ArrowDown", "ArrowRight", "ArrowRight", "Space");
  assert.deepEqual(await tab.squares("#play-board .queen"), ["0,1", "1,3"]);
});
