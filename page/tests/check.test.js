// Check. Its verdicts are those of `queens check`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { queens } from "./browser.js";
import { tab } from "./fixture.js";

test("a right answer passes, in every format", async () => {
  await tab.open("mode=check");
  for (const format of ["grid", "json", "columns"]) {
    const text = queens(`solve 8 --format ${format}`);
    await tab.fill("#text", text);
    assert.equal(await tab.text("#verdict"), queens("check --all", text).trim());
  }
});
