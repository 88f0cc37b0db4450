// Watch: asks the library for the current step of the open search, and has each part draw it.

import { Board } from "../board.js";
import { byId, onClick, setText } from "../dom.js";
import { Engine } from "../engine.js";
import { saveSvg } from "../export.js";
import { change, changePuzzle, includes, onChange, settings, setup, without } from "../settings.js";
import { latest } from "../tasks.js";
import { say, spellShort } from "../words.js";
import { Chart } from "./chart.js";
import { connectControls, drawControls } from "./controls.js";
import { Gallery } from "./gallery.js";
import { drawMemory } from "./memory.js";
import { Player, SPEEDS } from "./player.js";
import { drawSource } from "./source.js";
import { Tree } from "./tree.js";
import { drawWork } from "./work.js";

/** @import { Frame, Outline, Pair, Search } from "../answers.js" */

const COUNTED = /** @type {const} */ (["tries", "rejections", "placements", "solutions"]);

/** The settings that make another search. */
const SEARCH_FIELDS = ["method", "n", "place", "block", "seed"];

/** @returns {Search} */
const currentSearch = () => ({ method: settings.method, setup: setup(), seed: settings.seed });

/** @type {{search: Search, outline: Outline} | undefined} */
let open;

export const drawWatch = latest(async () => {
  drawControls(player);
  drawWork();
  if (!open) {
    const search = currentSearch();
    const outline = await engine.ask("outline", search);
    if (JSON.stringify(search) !== JSON.stringify(currentSearch())) return;
    load(search, outline);
    return;
  }
  const { search, outline } = open;
  const { step, lang } = settings;
  const frame = await engine.ask("frame", { search, step, lang, view: tree.view(step) });
  if (open?.search === search) drawFrame(frame, outline);
});

const engine = new Engine();
const player = new Player(drawWatch, (to) =>
  engine.ask("jump", { search: currentSearch(), step: settings.step, to }),
);
const board = new Board("board", edit);
const tree = new Tree(player, drawWatch, visit);
const chart = new Chart(drawWatch, visit);
const gallery = new Gallery(engine, visit);

onChange((changed) => {
  if (changed.has("mode")) player.pause();
  if (!SEARCH_FIELDS.some((field) => changed.has(field))) return;
  open = undefined;
  player.pause();
  player.length = undefined;
});

/** @type {(search: Search, outline: Outline) => void} */
function load(search, outline) {
  open = { search, outline };
  byId("tree-card").hidden = search.method === "repair";
  byId("chart-card").hidden = search.method !== "repair";
  byId("clear-puzzle").hidden = search.setup.place.length + search.setup.block.length === 0;
  const longest = Math.max(...COUNTED.map((kind) => Math.min(outline.totals[kind], 1e10 - 1)));
  byId("counts").style.setProperty("--length", String(spellShort(longest).length));
  tree.load(outline.overview, search.method === "fewest");
  gallery.load(search, outline.totals.solutions);
  player.length = outline.steps;
  change({ step: Math.min(settings.step, outline.steps) });
}

/** @type {(frame: Frame, outline: Outline) => void} */
function drawFrame(frame, outline) {
  const kind = frame.step?.kind ?? "start";
  // This measures the page, which is cheap only while the rest of it is unchanged.
  drawSource(kind);

  // At speed, a colour for each kind of step would flash.
  const racing = player.playing && SPEEDS[player.gear] > 4;
  byId("stage").dataset.kind = outline.contradictory ? "reject" : racing ? "" : kind;
  // While it plays, sentences come faster than a screen reader can speak them.
  byId("narration").setAttribute("aria-live", player.playing ? "off" : "polite");
  setText("sentence", outline.contradictory ? say("contradiction") : frame.sentence);
  setText("over", aside(frame, outline));
  for (const kind of COUNTED) setText(`count-${kind}`, spellShort(frame.totals[kind]));
  board.draw(frame.board);
  drawMemory(frame.memory);
  if (settings.method === "repair") chart.draw(outline.clashes, frame.number);
  else tree.draw(frame.tree);
  gallery.show(frame);
}

/** @type {(frame: Frame, outline: Outline) => string} What to add at the start and at the end. */
function aside({ number }, { steps, contradictory }) {
  if (contradictory) return "";
  if (number === steps) return say(settings.method === "repair" ? "over.repair" : "over");
  return number === 0 ? say("start.hint") : "";
}

/** @param {Pair} square A click gives it a queen, the next blocks it, and the next clears it. */
function edit(square) {
  const [place, block] = [without(settings.place, square), without(settings.block, square)];
  if (includes(settings.place, square)) block.push(square);
  else if (!includes(settings.block, square)) place.push(square);
  changePuzzle({ place, block });
}

/** @param {number} step Goes to a step that was clicked, and brings the board into sight. */
function visit(step) {
  player.goTo(step);
  // A mouse may be halfway through a double click, which must not land on something else.
  const wait = matchMedia("(pointer: coarse)").matches ? 0 : 400;
  setTimeout(() => byId("board").scrollIntoView({ block: "nearest" }), wait);
}

for (const part of ["board", "tree", "chart"]) {
  onClick(`save-${part}`, () => {
    const { method, n, step } = settings;
    saveSvg(part, `queens-${n}-${method}-${part}-${step}`);
  });
}
onClick("clear-puzzle", () => changePuzzle({}));
onClick("reseed", () => {
  change({ seed: String(BigInt.asUintN(64, BigInt(settings.seed) + 1n)), step: 0 });
});
connectControls(player);
