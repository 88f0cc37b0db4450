// The main paths of Watch. What the page shows is checked against the terminal and `--json`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { LISTINGS } from "../listings.js";
import { queens, stepsOf, written } from "./browser.js";
import { tab } from "./fixture.js";

const METHODS = ["loops", "scan", "sets", "bitmask", "forward", "fewest", "repair"];

const firstStep = (args, kind) => 1 + stepsOf(args).findIndex((step) => step.kind === kind);
const square = (name) => `#board [data-value="${name}"]`;

/** The texts of the matching elements after each of the first steps. */
const stepThrough = (steps, selector) =>
  tab.page.evaluate(
    async ([length, selector]) => {
      const seen = [];
      while (seen.length < length) {
        document.getElementById("forward").click();
        await new Promise((done) => {
          const observer = new MutationObserver(() => {
            if (!document.body.hasAttribute("data-busy")) done(observer.disconnect());
          });
          observer.observe(document.body, { attributes: true });
        });
        seen.push([...document.querySelectorAll(selector)].map((found) => found.textContent));
      }
      return seen;
    },
    [steps, selector],
  );

for (const method of METHODS) {
  test(`${method}: says what the terminal says, and marks the lines of each step`, async () => {
    const args = `5 --method ${method} --seed 2 --block 0,1 --limit 30`;
    const link = `method=${method}&n=5&seed=2&block=0,1`;
    for (const lang of ["en", "zh"]) {
      const narration = queens(`explain ${args} --lang ${lang}`).split("\n\n")[1];
      const sentences = [...narration.matchAll(/^ *\d+ {2}(.+)$/gm)].map((line) => [line[1]]);
      assert.ok(sentences.length >= 10);
      await tab.open(`${link}&lang=${lang}`);
      assert.deepEqual(await stepThrough(sentences.length, "#sentence"), sentences);
    }
    const { lines } = LISTINGS.find((l) => l.method === method && l.code === "rust");
    const marked = (kind) => lines.filter((line) => line.kinds.includes(kind)).map((l) => l.text);
    const expected = stepsOf(args).map((step) => marked(step.kind));
    await tab.open(`${link}&code=rust`);
    assert.deepEqual(await stepThrough(expected.length, "#source .current"), expected);
  });
}

test("the buttons, the keys and the timeline move through the search", async () => {
  await tab.open("n=4");
  const solution = firstStep("4", "solution");
  await tab.press("Next solution");
  assert.equal(await tab.step(), solution);
  await tab.press("Step back (←)");
  assert.equal(await tab.step(), solution - 1);
  const keys = { Home: 0, ArrowLeft: 0, ArrowRight: 1, n: solution, p: 0, End: 138 };
  for (const [key, expected] of Object.entries(keys)) {
    await tab.keys(key);
    assert.equal(await tab.step(), expected, key);
  }
  await tab.keys("Home", "n", "n", "p", "ArrowRight");
  assert.equal(await tab.step(), solution + 1);
  await tab.fill("#timeline", "17");
  assert.match(await tab.text("#sentence"), /^Dead end/);
  await tab.keys("ArrowRight");
  assert.equal(await tab.step(), 18);
});

test("it plays, pauses, and stops at the end", async () => {
  await tab.open("n=4");
  await tab.press("Play", "#controls");
  await tab.page.waitForFunction(() => document.getElementById("timeline").value >= 2);
  assert.equal(await tab.page.getAttribute("#narration", "aria-live"), "off");
  await tab.keys("Space");
  assert.equal(await tab.text("#play-label"), "Play");
  assert.equal(await tab.page.getAttribute("#narration", "aria-live"), "polite");
  await tab.fill("#speed", "7");
  await tab.keys("=");
  assert.equal(await tab.text("#speed-text"), "1,000 steps/s");
  await tab.press("Play", "#controls");
  await tab.page.getByText("The search is over").waitFor();
  assert.deepEqual([await tab.step(), await tab.text("#play-label")], [138, "Play"]);
});

test("the totals, the work table and the gallery at n = 8", async () => {
  await tab.open("step=33588");
  assert.deepEqual(await tab.texts("#counts dd"), ["15,720", "13,664", "2,056", "92"]);
  const tries = (method) => JSON.parse(queens(`explain 8 --method ${method} --json --limit 0`));
  const expected = METHODS.map((method) => tries(method).totals.tries.toLocaleString("en"));
  assert.deepEqual(await tab.texts("#work td:nth-child(2)"), expected);
  assert.equal(await tab.count("#gallery button:visible"), 92);
  await tab.press("Solution 1: columns 0 4 7 5 2 6 1 3");
  assert.equal(await tab.step(), firstStep("8", "solution"));
  assert.equal(await tab.count("#gallery .future"), 91);
  await tab.press("7");
  await tab.press("Next solution");
  assert.equal(await tab.count("#gallery button:visible"), 1);
});

test("every method reaches its last solution at n = 12", async () => {
  for (const method of METHODS) {
    const all = method === "repair" ? 1 : 14_200;
    await tab.open(`method=${method}&n=12`);
    await tab.keys("End", ...(method === "repair" ? [] : ["p"]));
    assert.match(await tab.text("#sentence"), new RegExp(`^Solution ${all}:`), method);
    assert.equal(await tab.count("#board .queen"), 12);
    assert.equal(await tab.count("#gallery .current"), 1);
  }
});

test("clicks place a queen, block the square and clear it, and the search starts there", async () => {
  await tab.open("step=40");
  const all = async () => (await tab.text("#gallery-title")).replace("Solutions found: 0 of ", "");
  await tab.click(square("4,1"));
  await tab.click(square("0,0"));
  await tab.click(square("0,0"));
  assert.deepEqual(await tab.squares("#board .given"), ["4,1"]);
  assert.deepEqual(await tab.squares("#board .blocked"), ["0,0"]);
  assert.equal(await all(), queens("count 8 --place 4,1 --block 0,0").trim());
  await tab.keys("n");
  assert.equal(await tab.step(), firstStep("8 --place 4,1 --block 0,0", "solution"));

  await tab.click(square("0,0"));
  await tab.click(square("5,2"));
  assert.match(await tab.text("#sentence"), /nothing to search/);
  assert.equal(await tab.count("#board .attack"), 1);
  await tab.press("Clear", "#stage");
  assert.equal(await all(), "92");
});

test("forward shows the remaining squares, and repair the clashes", async () => {
  await tab.open("method=forward&n=4&step=2");
  assert.deepEqual(await tab.squares("#board .remaining"), "1,2 1,3 2,1 2,3 3,1 3,2".split(" "));
  assert.equal(await tab.text("#state > :last-child .cells"), "Q222");

  const step = firstStep("8 --method repair --seed 1", "lift");
  await tab.open("method=repair&n=8");
  await tab.press("Another seed");
  await tab.fill("#timeline", String(step));
  const weighed = stepsOf("8 --method repair --seed 1")[step - 1].clashes.map(String);
  assert.deepEqual(await tab.texts("#board .count:not(.faint)"), weighed);
  assert.deepEqual(await tab.texts("#state > :last-child .cell"), weighed);
  assert.equal(await tab.count("#board .count"), 64 - 7);
  await tab.click("#chart-pane");
  assert.ok((await tab.step()) > step);
});

test("the source is in the chosen language, and is copied whole", async () => {
  await tab.open("method=bitmask");
  await tab.page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (window.copied = text);
  });
  for (const [name, code] of [
    ["C++", "cpp"],
    ["Java", "java"],
  ]) {
    await tab.press(name);
    await tab.click("#copy");
    const { text } = LISTINGS.find((l) => l.method === "bitmask" && l.code === code);
    assert.equal(await tab.page.evaluate(() => window.copied), text);
    assert.equal(`${(await tab.texts("#source div")).join("\n")}\n`, text);
  }
  await tab.press("forward");
  assert.deepEqual(await tab.texts("#codes [aria-pressed=true]"), ["Python"]);
});

test("the board and the tree are saved as pictures that need no style sheet", async () => {
  await tab.open("n=4&step=12");
  for (const [part, colour] of [
    ["board", "250, 246, 236"],
    ["tree", "29, 95, 209"],
  ]) {
    const [download] = await Promise.all([
      tab.page.waitForEvent("download"),
      tab.page.click(`#save-${part}`),
    ]);
    assert.equal(download.suggestedFilename(), `queens-4-scan-${part}-12.svg`);
    const svg = readFileSync(await download.path(), "utf8");
    assert.ok(svg.includes(`fill="rgb(${colour})"`) && !svg.includes("var("));
    const width = await tab.page.evaluate(async (svg) => {
      const image = Object.assign(new Image(), {
        src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      });
      await image.decode();
      return image.width;
    }, svg);
    assert.equal(width, 960);
  }
});

test("a link reopens the search, the step and both languages", async () => {
  await tab.open();
  for (const name of ["bitmask", "6", "Rust"]) await tab.press(name);
  await tab.click(square("1,3"));
  for (const name of ["Next solution", "中文"]) await tab.press(name);
  const link = /#method=bitmask&n=6&place=1,3&step=[1-9]\d*&lang=zh&code=rust$/;
  await tab.page.waitForFunction((link) => new RegExp(link).test(location.hash), link.source);
  const before = await tab.text("#stage");
  await tab.reload();
  assert.deepEqual(await tab.chosen(), ["观看", "6", "位掩码"]);
  assert.equal(await tab.text("#stage"), before);
});

test("`explain --html` opens the page on its options, and a link goes over them", async () => {
  const address = written("6 --method fewest --lang zh --place 1,3 --block 0,0");
  await tab.open("", address);
  assert.deepEqual(await tab.chosen(), ["观看", "6", "最少优先"]);
  assert.deepEqual(await tab.squares("#board .given, #board .blocked"), ["0,0", "1,3"]);
  await tab.open("n=5&lang=en", address);
  assert.deepEqual(await tab.chosen(), ["Watch", "5", "fewest"]);
  assert.equal(await tab.count("#board .given"), 0);
});

test("the smallest boards play to the end", async () => {
  for (const [n, solutions] of [1, 1, 0, 0].entries()) {
    for (const method of METHODS) {
      await tab.open(`method=${method}&n=${n}&step=99999`);
      assert.equal(await tab.text("#count-solutions"), String(solutions));
      assert.match(await tab.text("#over"), /^The search is over/);
      assert.doesNotMatch(await tab.page.innerHTML("main"), /NaN|undefined|Infinity|null/);
    }
  }
});

test("it works as the srcdoc of a sandboxed iframe, as in a notebook", async () => {
  await tab.page.setContent('<iframe sandbox="allow-scripts" width="900" height="700"></iframe>');
  const html = queens("explain 6 --html -");
  await tab.page.locator("iframe").evaluate((frame, html) => (frame.srcdoc = html), html);
  const frame = tab.page.frameLocator("iframe");
  await frame.getByText("Step 0 of 1,").waitFor();
  await frame.getByRole("button", { name: "Next solution" }).click();
  await frame.getByText("Solution 1: every row").waitFor();
  assert.ok(await frame.locator("#link").isHidden());
});
