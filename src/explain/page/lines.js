// The three lines along which a queen attacks the rows below her.

/** @import { Line, Square } from "./data.js" */
/** @import { Moment } from "./search.js" */

/** @type {[Line, number][]} Each line, in the order of the tests, with its columns per row. */
export const LINES = [
  ["column", 0],
  ["diagonal", 1],
  ["antidiagonal", -1],
];

/** @type {(square: Square, slope: number, row: number) => number} Where a line crosses a row. */
export const crossing = (square, slope, row) => square.col + slope * (row - square.row);

/** @type {(queen: Square, square: Square) => boolean} */
export const attacks = (queen, square) =>
  queen.row === square.row ||
  LINES.some(([, slope]) => crossing(queen, slope, square.row) === square.col);

/**
 * The test of the step's square, line by line: the squares above it that it covers, nearest
 * first, and how it came out. Only a try, a rejection and a placement have one.
 * @param {Moment} moment
 */
export function lineTests({ step, search }) {
  if (!step || step.kind === "solution" || step.kind === "backtrack") return undefined;
  const rejection = step.kind === "reject" ? step : undefined;
  let stopped = false;
  return LINES.map(([line, slope]) => {
    const hit = line === rejection?.line;
    const outcome = step.kind === "try" ? "open" : stopped ? "skipped" : hit ? "hit" : "clear";
    const squares = [];
    for (let row = step.row - 1; row >= (hit ? rejection.attacker.row : 0) && !stopped; row--) {
      const col = crossing(step, slope, row);
      if (col >= 0 && col < search.n) squares.push({ row, col });
    }
    stopped ||= hit;
    return { line, outcome, squares, from: step };
  });
}
