// Check. Its verdicts are those of `queens check`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { queens } from "./browser.js";
import { tab } from "./fixture.js";

const report = (args, text) => JSON.parse(queens(`check --json ${args}`.trim(), text));

/** Whether each picture has been decoded. */
const pictures = (id) =>
  tab.page.locator(`#${id} img`).evaluateAll(async (images) => {
    await Promise.all(images.map((image) => image.decode()));
    return images.length;
  });

async function expect(value) {
  await tab.page.selectOption("#expect", value);
  await tab.settled();
}

test("a right answer passes, in any format", async () => {
  await tab.open("mode=check");
  for (const format of ["grid", "json", "columns", "pretty"]) {
    const text = queens(`solve 6 --format ${format}`);
    const { verdict, reading } = report("--all", text);
    await tab.fill("#text", text);
    assert.deepEqual(await tab.texts("#verdict, #reading"), [verdict, reading.text]);
    assert.match(verdict, /^valid/);
    assert.equal(await tab.count("#findings *"), 0);
  }
});

test("a bug is diagnosed in both languages, with its wrong boards drawn", async () => {
  await tab.open("mode=check");
  await tab.press("Example");
  for (const [lang, other] of [
    ["en", "中文"],
    ["zh", "English"],
  ]) {
    const expected = report(`--all --lang ${lang}`, await tab.page.inputValue("#text"));
    const words = (list) => list.map(({ text }) => text);
    assert.equal(await tab.text("#verdict"), expected.verdict);
    assert.deepEqual(await tab.texts("#diagnoses p"), words(expected.diagnoses));
    assert.deepEqual(await tab.texts("#wrong figcaption"), words(expected.examples));
    assert.deepEqual([expected.diagnoses.length, await pictures("wrong")], [1, 5]);
    await tab.press(other);
  }
});

test("missing boards are drawn, unless a part of them is all that is expected", async () => {
  const text = queens("solve 8 --unique --format columns");
  await tab.open("mode=check");
  await tab.fill("#text", text);
  const { missing } = report("--all", text);
  assert.equal(await pictures("missing"), missing.boards.length);
  assert.deepEqual(
    (await tab.texts("#missing figcaption")).map((list) => JSON.parse(list)),
    missing.boards,
  );
  assert.ok(await tab.page.getByText("the first 20 of 80").isVisible());
  for (const [value, args] of [
    ["unique", "--all --unique"],
    ["any", ""],
  ]) {
    await expect(value);
    assert.equal(await tab.text("#verdict"), report(args, text).verdict);
    assert.equal(await tab.count("#findings *"), 0);
  }
});

test("what cannot be read names the cause, and the fields settle it", async () => {
  await tab.open("mode=check");
  await tab.fill("#text", "[]");
  assert.match(await tab.text("#reading"), /the list is empty/);
  await tab.fill("#size", "three");
  assert.match(await tab.text("#reading"), /whole number/);
  await tab.fill("#size", "3");
  assert.match(await tab.text("#verdict"), /^valid/);

  await tab.open("mode=check&expect=any");
  await tab.fill("#text", ".#..\n...#\n#...\n..#.");
  assert.equal(await tab.text("#verdict"), "This cannot be checked.");
  await tab.click("#hints summary");
  await tab.fill("#symbols", "#=queen");
  assert.match(await tab.text("#verdict"), /^valid/);
});

test("pasted text stays text, and a link reopens it", async () => {
  const markup = '</textarea><b id="pasted">&amp;</b>';
  await tab.open("mode=check");
  for (const text of [`1 3 ${markup} 2`, `${markup}\n2 1 3 0`]) {
    await tab.fill("#text", text);
    await tab.fill("#size", "4");
    const linked = (text) => new URLSearchParams(location.hash).get("text") === text;
    await tab.page.waitForFunction(linked, text);
    const before = await tab.text("#check-view");
    await tab.reload();
    assert.equal(await tab.page.inputValue("#text"), text);
    assert.deepEqual([await tab.text("#check-view"), await tab.count("#pasted")], [before, 0]);
  }
});

test("a long text is checked, and left out of the link", async () => {
  await tab.open("mode=check");
  await tab.fill("#text", queens("solve 10 --format json"));
  assert.match(await tab.text("#verdict"), /^valid.* 724 /);
  assert.match(await tab.text("#notice"), /too long for a link/);
  assert.ok(tab.page.url().length < 500);
});

test("a check that does not end holds nothing up, and gives way to the next", async () => {
  await tab.open("mode=check&expect=any");
  await tab.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (message.check?.text !== "endless") postMessage.call(this, message);
    };
  });
  await tab.page.fill("#text", "endless");
  await tab.page.getByText("Checking…").waitFor();
  await tab.fill("#text", "1 3 0 2");
  assert.match(await tab.text("#verdict"), /^valid/);
});
