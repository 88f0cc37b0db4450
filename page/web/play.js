// Play: the user places the queens, and the library says how they stand.

import { Board } from "./board.js";
import { byId, inputById, onClick, setText } from "./dom.js";
import { Engine } from "./engine.js";
import { saveSvg } from "./export.js";
import { isFree } from "./link.js";
import { change, changePuzzle, includes, onChange, settings, setup, without } from "./settings.js";
import { inTurn, latest } from "./tasks.js";
import { say, spell, tell } from "./words.js";

const engine = new Engine();
let wantsHint = false;

const board = new Board("play-board", (square) => {
  const { queens } = settings;
  if (!isFree(square, settings)) return;
  change({ queens: includes(queens, square) ? without(queens, square) : [...queens, square] });
});

export const drawPlay = latest(async () => {
  const game = { setup: setup(), queens: settings.queens };
  const status = await engine.ask("play", game);
  const hint = wantsHint ? await engine.ask("hint", game) : undefined;
  if (hint?.square) {
    status.board.marks.push(["frame", hint.square]);
    if (status.solutions > 0) status.board.marks.push(["ghost", hint.square]);
  }
  board.draw(status.board);
  byId("play-view").dataset.kind = status.kind;
  setText("play-status", tell(status.words));
  setText("play-queens", `${status.queens} / ${game.setup.n}`);
  setText("play-solutions", spell(status.solutions));
  setText("play-remaining", say(status.solutions === 1 ? "play.remaining.one" : "play.remaining"));
  setText("hint-text", hint ? tell(hint.words) : "");
  for (const id of ["undo", "clear-queens"]) inputById(id).disabled = game.queens.length === 0;
});

onChange((changed) => {
  if (["n", "place", "block", "queens"].some((field) => changed.has(field))) wantsHint = false;
});

/** @param {boolean} blocks Whether the clues are blocked squares, or else queens. */
async function newPuzzle(blocks) {
  const { n } = settings;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const puzzle = await engine.ask("make", { n, blocks, seed });
  if (n !== settings.n) return;
  if (puzzle) changePuzzle(puzzle);
  else setText("notice", say("play.new.none", { n }));
}

onClick("hint", () => {
  wantsHint = true;
  drawPlay();
});
onClick("undo", () => change({ queens: settings.queens.slice(0, -1) }));
onClick("clear-queens", () => change({ queens: [] }));
onClick("new-empty", () => changePuzzle({}));
onClick("new-queens", () => inTurn(() => newPuzzle(false)));
onClick("new-blocks", () => inTurn(() => newPuzzle(true)));
onClick("save-game", () => saveSvg("play-board", `queens-${settings.n}`));
