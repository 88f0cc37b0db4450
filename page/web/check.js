// Check: the library's verdict on a pasted text. Nothing here is written as markup.

import { byId, element, inputById, onClick, setText } from "./dom.js";
import { Engine, Refusal } from "./engine.js";
import { svgAddress } from "./export.js";
import { MAX_LINKED_TEXT } from "./link.js";
import { change, onChange, settings } from "./settings.js";
import { latest } from "./tasks.js";
import { say } from "./words.js";

/** @import { Answers, Figure } from "./answers.js" */

const FIELDS = /** @type {const} */ (["text", "expect", "size", "shape", "symbols"]);

/** What a solver prints for n = 4 if it forgets to test one of the diagonals. */
const EXAMPLE = `[[".Q..","...Q","Q...","..Q."],
 [".Q..","...Q","..Q.","Q..."],
 ["..Q.","Q...","...Q",".Q.."],
 ["..Q.",".Q..","...Q","Q..."],
 ["...Q","Q...","..Q.",".Q.."],
 ["...Q",".Q..","Q...","..Q."],
 ["...Q","..Q.",".Q..","Q..."]]
`;

/** A check that has run this long is given up when its input changes. */
const SLOW_MS = 300;
const OUTDATED = new Error("outdated");

const engine = new Engine();
let [isSlow, isOutdated] = [false, false];

function giveUpIfUseless() {
  if (isSlow && isOutdated) engine.stop(OUTDATED);
}

for (const field of FIELDS) {
  byId(field).addEventListener("input", () => change({ [field]: inputById(field).value }));
}
onClick("example", () =>
  change({ text: EXAMPLE, expect: "all", size: "", shape: "", symbols: "" }),
);

onChange((changed) => {
  for (const field of FIELDS) {
    if (changed.has(field) && inputById(field).value !== settings[field]) {
      inputById(field).value = settings[field];
    }
  }
  if (settings.shape || settings.symbols) byId("hints").toggleAttribute("open", true);
  isOutdated = true;
  giveUpIfUseless();
});

export const drawCheck = latest(async () => {
  const { text, expect, size, shape, symbols, lang } = settings;
  if (!text.trim()) return show("", say("check.empty"), say("check.formats"));
  isOutdated = false;
  const notice = setTimeout(() => {
    show("", say("check.busy"), "");
    isSlow = true;
    giveUpIfUseless();
  }, SLOW_MS);
  try {
    showReport(await engine.ask("check", { text, expect, size, shape, symbols, lang }));
    if (text.length > MAX_LINKED_TEXT) setText("notice", say("check.long"));
  } catch (error) {
    if (error instanceof Refusal) show("backtrack", say("check.unread"), error.message);
    else if (error !== OUTDATED) throw error;
  } finally {
    clearTimeout(notice);
    isSlow = false;
  }
});

/** @type {(kind: string, verdict: string, detail: string, ...findings: Node[]) => void} */
function show(kind, verdict, detail, ...findings) {
  byId("check-view").dataset.kind = kind;
  setText("verdict", verdict);
  setText("reading", detail);
  byId("findings").replaceChildren(...findings);
}

/** @param {Answers["check"]} report */
function showReport({
  valid,
  verdict,
  reading,
  diagnoses,
  problems,
  wrong,
  missing,
  missing_count,
}) {
  const shown = { shown: missing.length, all: missing_count ?? 0 };
  const title =
    missing_count === null ? "countless" : missing.length < missing_count ? "some" : "all";
  const cards = [
    ...card("diagnoses", say("check.diagnosis"), diagnoses.map(paragraph)),
    ...card("wrong", say("check.wrong"), wrong.map(figure)),
    ...card("missing", say(`check.missing.${title}`, shown), missing.map(figure)),
    ...card("problems", say("check.problems"), problems.map(paragraph)),
  ];
  show(valid ? "solution" : "reject", verdict, reading, ...cards);
}

/** @type {(id: string, title: string, items: Node[]) => Node[]} None, if there are no items. */
function card(id, title, items) {
  const parts = [element("h2", {}, title), element("div", { id }, ...items)];
  return items.length > 0 ? [element("section", { className: "card" }, ...parts)] : [];
}

/** @param {string} text */
const paragraph = (text) => element("p", {}, text);

/** @param {Figure} figure */
const figure = ({ svg, caption }) =>
  element(
    "figure",
    {},
    element("img", { src: svgAddress(svg), alt: "" }),
    element("figcaption", { className: "note" }, caption),
  );
