// The page, as a user works it. What it shows is checked against the terminal and `--json`.

import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";

import { address, browser, explain, newTab, settled } from "./browser.js";

const METHODS = ["loops", "scan", "sets", "bitmask"];
const [FOUR, EIGHT] = [address("4"), address("8")];

let page, faults;
beforeEach(async () => ({ page, faults } = await newTab()));
afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});
after(() => browser.close());

const text = (selector) => page.locator(selector).textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const count = (selector) => page.locator(selector).count();
const position = async () => Number(await page.inputValue("#timeline"));
const press = (name) => page.getByRole("button", { name, exact: true }).click();

async function visit(url) {
  await page.goto(url);
  await settled(page);
}

/** The position just after the first step that passes a test. */
const firstStep = (args, passes) =>
  1 + JSON.parse(explain(`${args} --json`)).steps.findIndex(passes);

/** The texts of the matching elements after each of the first steps. */
const stepThrough = (steps, selector) =>
  page.evaluate(
    ([length, selector]) =>
      Array.from({ length }, () => {
        document.getElementById("forward").click();
        return [...document.querySelectorAll(selector)].map((found) => found.textContent).join("");
      }),
    [steps, selector],
  );

for (const method of METHODS) {
  test(`${method}: says what the terminal says, in both languages`, async () => {
    for (const lang of ["en", "zh"]) {
      const narration = explain(`4 --method ${method} --lang ${lang} --limit 140`);
      const sentences = [...narration.split("\n\n")[1].matchAll(/^ *\d+ {2}(.+)$/gm)].map(
        (line) => line[1],
      );
      assert.ok(sentences.length >= 50);
      await visit(`${FOUR}#method=${method}&lang=${lang}`);
      assert.deepEqual(await stepThrough(sentences.length, "#sentence"), sentences);
    }
  });

  test(`${method}: marks the source line of each step`, async () => {
    const { steps } = JSON.parse(explain(`4 --method ${method} --json --limit 50`));
    await visit(`${FOUR}#method=${method}`);
    const marked = await stepThrough(steps.length, "#source .current");
    const calls = marked.map((lines) =>
      [...lines.matchAll(/trace\.([a-z]+)/g)].map((call) => call[1]),
    );
    assert.deepEqual(
      calls,
      steps.map((step) => [step.kind]),
    );
  });
}

test("a rejection shows the attacked squares, the line and the scanned squares", async () => {
  await visit(`${FOUR}#step=12`);
  assert.match(await text("#sentence"), /^Reject \(2,1\): the queen on \(1,2\)/);
  assert.equal(await count("#board .attacked:not(.filled)"), 7);
  assert.equal(await page.getAttribute("#board .attack", "transform"), "translate(2 1)");
  assert.equal(await page.getAttribute("#board .attack", "d"), "M.5.5l-1 1");
  assert.deepEqual(await texts("#state .cell"), ["1,1", "0,1", "1,0", "1,2"]);
  assert.equal(await count("#board .scanned"), 4);
});

test("the state shows the sets, the masks and the chosen columns", async () => {
  await visit(`${FOUR}#method=sets&step=12`);
  assert.deepEqual(await texts("#state td:nth-child(2)"), ["{02}", "{01}", "{03}"]);
  assert.equal(await text("#state .cell.hit"), "3");
  await visit(`${FOUR}#method=bitmask&step=2`);
  assert.deepEqual(await texts("#state td:nth-child(2)"), ["1000", "0100", "0000", "0011"]);
  await visit(`${FOUR}#method=loops&step=9`);
  assert.deepEqual(await texts("#state .cell.hit"), ["0", "0"]);
  assert.equal(await text("#state-note"), "Full board 1 of 256.");
});

test("the tree grows, marks its leaves, and takes a click on a node", async () => {
  await visit(FOUR);
  assert.equal(await count(".node:not(.future)"), 1);
  await press("End (End)");
  assert.equal(await count(".node:not(.future)"), 17);
  assert.deepEqual([await count(".node.dead-end"), await count(".node.solution")], [4, 2]);
  await page.locator(".node.solution").last().click();
  assert.match(await text("#sentence"), /^Solution 2/);
  await page.locator(".node.dead-end").first().click();
  assert.equal(await position(), 8);
});

test("at n = 8 the tree keeps the path in view, scrolls, and has an overview", async () => {
  await visit(`${EIGHT}#step=20000`);
  assert.equal(await count(".node.path"), 1 + (await count("#board .queen:not(.attacker)")));
  await page.hover("#tree-scroller");
  await page.mouse.wheel(-50_000, 0);
  await page.locator('.node[data-value="2"]').click();
  assert.equal(await position(), 2);
  await page.click("#overview");
  assert.ok(Math.abs((await position()) - 33_588 / 2) < 500);
});

test("the buttons, the keys and the timeline move through the search", async () => {
  await visit(FOUR);
  const solution = firstStep("4", (step) => step.kind === "solution");
  await press("Next solution");
  assert.equal(await position(), solution);
  await press("Step back (←)");
  assert.equal(await position(), solution - 1);
  const keys = { Home: 0, ArrowLeft: 0, ArrowRight: 1, n: solution, p: 0, End: 138 };
  for (const [key, expected] of Object.entries(keys)) {
    await page.keyboard.press(key);
    assert.equal(await position(), expected, key);
  }
  await page.fill("#timeline", "17");
  assert.match(await text("#sentence"), /^Dead end/);
  await page.press("#timeline", "ArrowRight");
  assert.equal(await position(), 18);
});

test("it plays, pauses, and stops at the end", async () => {
  await visit(FOUR);
  await press("Play");
  await page.waitForFunction(() => document.getElementById("timeline").value >= 2);
  assert.equal(await page.getAttribute("#narration", "aria-live"), "off");
  await page.keyboard.press("Space");
  assert.equal(await text("#play-label"), "Play");
  assert.equal(await page.getAttribute("#narration", "aria-live"), "polite");
  await page.fill("#speed", "7");
  await page.keyboard.press("+");
  assert.equal(await text("#speed-text"), "1,000 steps/s");
  await press("Play");
  await page.getByText("The search is over").waitFor();
  assert.deepEqual([await position(), await text("#play-label")], [138, "Play"]);
});

test("a node takes a click while the search plays", async () => {
  await visit(`${EIGHT}#method=bitmask&n=5`);
  await page.fill("#speed", "5");
  await press("Play");
  const { x, y, width, height } = await page.evaluate(() =>
    document.querySelector('.node[data-value="0"]').getBoundingClientRect().toJSON(),
  );
  await page.mouse.click(x + width / 2, y + height / 2, { delay: 200 });
  assert.deepEqual([await position(), await text("#play-label")], [0, "Play"]);
});

test("the totals and the gallery at n = 8", async () => {
  await visit(`${EIGHT}#step=33588`);
  assert.deepEqual(await texts(".story dd"), ["15,720", "13,664", "2,056", "92"]);
  assert.deepEqual(await texts("#work td:nth-child(2)"), [
    "19,173,960",
    "15,720",
    "15,720",
    "2,056",
  ]);
  assert.equal(await count("#gallery button:visible"), 92);
  await press("Solution 1: columns 0 4 7 5 2 6 1 3");
  assert.equal(
    await position(),
    firstStep("8", (step) => step.kind === "solution"),
  );
  assert.equal(await count("#gallery .future"), 91);
  await press("7");
  await press("Next solution");
  assert.equal(await count("#gallery button:visible"), 1);
});

test("a method that is too long is left out, with the reason", async () => {
  await visit(address("8 --method loops"));
  assert.match(await text("#notice"), /74,299,096 steps at n = 8.*n = 5 instead/);
  await press("sets");
  assert.equal(await text("#notice"), "");
  assert.deepEqual(await texts('[aria-pressed="true"]'), ["sets", "8"]);
});

test("a link reopens the method, the size, the step and the language", async () => {
  await visit(EIGHT);
  for (const name of ["bitmask", "6", "Next solution", "中文"]) await press(name);
  await page.waitForURL(/#method=bitmask&n=6&step=[1-9]\d*&lang=zh$/);
  const before = await text("#stage");
  await page.reload();
  await settled(page);
  assert.deepEqual(await texts('[aria-pressed="true"]'), ["bitmask", "6"]);
  assert.equal(await text("#stage"), before);
});

test("a damaged link opens the page as it was written", async () => {
  for (const link of ["method=fast&n=99&step=x&lang=fr", "n=&step=-5", "%&step=0.5"]) {
    await visit(`${FOUR}#${link}`);
    assert.deepEqual(await texts('[aria-pressed="true"]'), ["scan", "4"]);
    assert.equal(await text("#timeline-text"), "Step 0 of 138");
  }
});

test("the smallest boards play to the end", async () => {
  for (const [n, solutions] of [1, 1, 0, 0].entries()) {
    for (const method of METHODS) {
      await visit(`${address(`${n}`)}#method=${method}&step=999`);
      assert.equal(await text("#gallery-title"), `Solutions found: ${solutions} of ${solutions}`);
      assert.doesNotMatch(await page.innerHTML("main"), /NaN|undefined|Infinity/);
    }
  }
});

test("it works as the srcdoc of a sandboxed iframe", async () => {
  await page.setContent('<iframe sandbox="allow-scripts" width="900" height="700"></iframe>');
  await page
    .locator("iframe")
    .evaluate((frame, html) => (frame.srcdoc = html), explain("6 --html -"));
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Next solution" }).click();
  assert.match(await frame.locator("#sentence").textContent(), /^Solution 1/);
  assert.ok(await frame.locator("#link").isHidden());
});
