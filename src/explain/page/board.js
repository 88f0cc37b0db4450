// The board, in an SVG whose unit is one square.

import { byId, repeat, setMarkup } from "./dom.js";
import { attacks, lineTests } from "./lines.js";
import { say, squareName } from "./words.js";

/** @import { Square } from "./data.js" */
/** @import { Moment } from "./search.js" */

const SQUARE = "M0 0h1v1h-1Z";
const HATCH = "M0 .25.25 0M0 .5.5 0M0 .75.75 0M0 1 1 0M.25 1 1 .25M.5 1 1 .5M.75 1 1 .75";

// Drawn, since fonts differ in their chess pieces or lack them.
const QUEEN =
  "M.28.68 .17.33 .35.52 .33.24 .45.49 .5.2 .55.49 .67.24 .65.52 .83.33 .72.68Z" +
  "M.28.72h.44l.03.11h-.5Z" +
  [".17.31", ".33.22", ".5.18", ".67.22", ".83.31"]
    .map((tip) => `M${tip}m-.045 0a.045.045 0 1 1 .09 0a.045.045 0 1 1-.09 0`)
    .join("");

/** @type {(square: Square, style: string, path: string) => string} */
const shape = ({ row, col }, style, path) =>
  `<path class="${style}" transform="translate(${col} ${row})" d="${path}"/>`;

/** @param {number} n */
export function checkerboard(n) {
  const dark = repeat(n, (row) =>
    repeat(n, (col) => ((row + col) % 2 ? `M${col} ${row}h1v1h-1Z` : "")),
  );
  return `<rect class="light" width="${n}" height="${n}"/><path class="dark" d="${dark}"/>`;
}

/** @param {Moment} moment */
export function drawBoard(moment) {
  const { n } = moment.search;
  const { queens } = moment.node;
  const margin = Math.max(n, 1) / 18;
  const board = byId("board");
  board.setAttribute("viewBox", `${-margin} ${-margin} ${n + margin} ${n + margin}`);
  setMarkup("board-squares", checkerboard(n) + coordinates(n, margin) + shading(n, queens));
  setMarkup("board-pieces", scanned(moment) + pieces(moment));
  const names = queens.map((queen) => `(${squareName(queen)})`).join(", ");
  board.setAttribute(
    "aria-label",
    say(names ? "board.queens" : "board.empty", { n, queens: names }),
  );
}

/** @type {(n: number, margin: number) => string} */
function coordinates(n, margin) {
  const labels = repeat(n, (i) => {
    const [along, edge] = [i + 0.5, -0.55 * margin];
    return `<text x="${along}" y="${edge}">${i}</text><text x="${edge}" y="${along}">${i}</text>`;
  });
  return `<g class="axis" font-size="${0.7 * margin}">${labels}</g>`;
}

/**
 * Shades the attacked squares, and hatches those in the rows still to fill.
 * @type {(n: number, queens: Square[]) => string}
 */
function shading(n, queens) {
  return repeat(n * n, (i) => {
    const square = { row: Math.floor(i / n), col: i % n };
    const queen = queens[square.row];
    if (queen?.col === square.col || !queens.some((other) => attacks(other, square))) return "";
    if (queen) return shape(square, "attacked filled", SQUARE);
    return shape(square, "attacked", SQUARE) + shape(square, "hatch", HATCH);
  });
}

/** @param {Moment} moment */
function scanned(moment) {
  const tests = (moment.search.method === "scan" && lineTests(moment)) || [];
  const squares = tests.flatMap((test) => test.squares);
  return squares.map((square) => shape(square, "scanned", "M.1.1h.8v.8h-.8Z")).join("");
}

/**
 * The queens, and what the step does to its square.
 * @param {Moment} moment
 */
function pieces({ step, node }) {
  const queens = node.queens.map((queen) => shape(queen, "queen", QUEEN)).join("");
  if (!step) return queens;
  if (step.kind === "solution") {
    return node.queens.map((queen) => shape(queen, "solved", SQUARE)).join("") + queens;
  }
  const frame = shape(step, "frame", "M.04.04h.92v.92h-.92Z");
  if (step.kind === "place") return queens + frame;
  if (step.kind !== "reject") return queens + frame + shape(step, "ghost", QUEEN);

  const { attacker } = step;
  const line = shape(
    attacker,
    "attack",
    `M.5.5l${step.col - attacker.col} ${step.row - attacker.row}`,
  );
  const target = node.queens[step.row] ? "" : shape(step, "cross", "M.28.28l.44.44m0-.44l-.44.44");
  return line + queens + shape(attacker, "queen attacker", QUEEN) + frame + target;
}
