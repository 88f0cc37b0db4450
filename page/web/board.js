// A large board, in an SVG whose unit is one square. Its squares take clicks and keys.

import { byId, clamp, label, repeat, setMarkup, valueAt } from "./dom.js";
import { say, squareName } from "./words.js";

/** @import { Pair, Picture, Square } from "./answers.js" */

const SQUARE = "M0 0h1v1h-1Z";
const HATCH = "M0 .25.25 0M0 .5.5 0M0 .75.75 0M0 1 1 0M.25 1 1 .25M.5 1 1 .5M.75 1 1 .75";
const CROSS = "M.28.28l.44.44m0-.44l-.44.44";

// Drawn, since fonts differ in their chess pieces or lack them.
const QUEEN =
  "M.28.68 .17.33 .35.52 .33.24 .45.49 .5.2 .55.49 .67.24 .65.52 .83.33 .72.68Z" +
  "M.28.72h.44l.03.11h-.5Z" +
  [".17.31", ".33.22", ".5.18", ".67.22", ".83.31"]
    .map((tip) => `M${tip}m-.045 0a.045.045 0 1 1 .09 0a.045.045 0 1 1-.09 0`)
    .join("");

/** @typedef {[style: string, className: string, path: string][]} Layers From the bottom up. */

/** @type {Layers} Those under the lines of attack. */
const GROUND = [
  ["passed", "passed", SQUARE],
  ["attacked", "attacked", SQUARE],
  ["attacked", "hatch", HATCH],
  ["blocked", "blocked", SQUARE],
  ["given", "plinth", SQUARE],
  ["solved", "solved", SQUARE],
  ["remaining", "remaining", "M.5.5h.001"],
  ["scanned", "scanned", "M.1.1h.8v.8h-.8Z"],
];

/** @type {Layers} */
const PIECES = [
  ["queen", "queen", QUEEN],
  ["given", "queen given", QUEEN],
  ["attacker", "attacker", QUEEN],
  ["ghost", "ghost", QUEEN],
  ["cross", "cross", CROSS],
  ["frame", "frame", "M.04.04h.92v.92h-.92Z"],
];

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {(square: Square, className: string, path: string) => string} */
const shape = ({ row, col }, className, path) =>
  `<path class="${className}" transform="translate(${col} ${row})" d="${path}"/>`;

/** @param {number} n */
export function checkerboard(n) {
  const dark = repeat(n, (row) =>
    repeat(n, (col) => ((row + col) % 2 ? `M${col} ${row}h1v1h-1Z` : "")),
  );
  return `<rect class="light" width="${n}" height="${n}"/><path class="dark" d="${dark}"/>`;
}

export class Board {
  #n = 0;

  /**
   * @param {string} id
   * @param {(square: Pair) => void} choose
   */
  constructor(id, choose) {
    this.svg = byId(id);
    this.svg.innerHTML = `<g></g><g></g><g class="targets"></g>`;
    /** @param {Event} event */
    const squareAt = (event) => /** @type {Pair} */ (valueAt(event)?.split(",").map(Number));
    const targets = /** @type {HTMLElement} */ (this.svg.lastElementChild);
    targets.addEventListener("click", (event) => choose(squareAt(event)));
    targets.addEventListener("keydown", (event) => {
      if (event.key in ARROWS) this.#focusBeside(squareAt(event), ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") choose(squareAt(event));
      else return;
      event.preventDefault();
    });
  }

  /** @type {(square: Pair, arrow: Pair) => void} Tab visits one square, and arrows do the rest. */
  #focusBeside(square, arrow) {
    const [row, col] = square.map((index, axis) => clamp(index + arrow[axis], 0, this.#n - 1));
    const targets = this.svg.querySelectorAll(".targets rect");
    for (const target of targets) target.setAttribute("tabindex", "-1");
    const next = /** @type {SVGElement} */ (targets[row * this.#n + col]);
    next.setAttribute("tabindex", "0");
    next.focus();
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { n, marks } = picture;
    const [ground, pieces, targets] = this.svg.children;
    const margin = Math.max(n, 1) / 18;
    this.#n = n;
    this.svg.setAttribute(
      "viewBox",
      `${-margin} ${-margin} ${n + 1.1 * margin} ${n + 1.1 * margin}`,
    );
    setMarkup(ground, checkerboard(n) + coordinates(n, margin));
    setMarkup(pieces, layers(GROUND, picture) + annotations(picture) + layers(PIECES, picture));
    setMarkup(targets, targetSquares(n));

    const queens = marks.filter(([style]) => style === "queen" || style === "given");
    const names = queens.map(([, queen]) => `(${squareName(queen)})`).join(", ");
    const summary = say(names ? "board.queens" : "board.empty", { n, queens: names });
    this.svg.setAttribute("aria-label", summary);
  }
}

/** @type {(n: number, margin: number) => string} */
function coordinates(n, margin) {
  const edge = -0.55 * margin;
  const labels = repeat(n, (i) => label(i + 0.5, edge, i) + label(edge, i + 0.5, i));
  return `<g class="axis" font-size="${0.65 * margin}">${labels}</g>`;
}

/** @type {(styles: Layers, picture: Picture) => string} */
function layers(styles, { marks }) {
  let markup = "";
  for (const [wanted, className, path] of styles) {
    for (const [style, square] of marks)
      if (style === wanted) markup += shape(square, className, path);
  }
  return markup;
}

/** @param {Picture} picture */
function annotations({ n, numbers, attacks, row }) {
  const lines = attacks.map(([from, to]) =>
    shape(from, "attack", `M.5.5l${to.col - from.col} ${to.row - from.row}`),
  );
  const counts = numbers.map(([count, square]) => {
    const className = row === null || row === square.row ? "count" : "count faint";
    return `<g class="${className}">${label(square.col + 0.5, square.row + 0.5, count)}</g>`;
  });
  const outline = row === null ? "" : shape({ row, col: 0 }, "row", `M.04.04H${n - 0.04}v.92H.04Z`);
  return lines.join("") + counts.join("") + outline;
}

/** @param {number} n */
const targetSquares = (n) =>
  repeat(n * n, (index) => {
    const [row, col] = [Math.floor(index / n), index % n];
    const name = `data-value="${row},${col}" aria-label="(${row},${col})"`;
    const place = `x="${col}" y="${row}" width="1" height="1"`;
    return `<rect role="button" tabindex="${index ? -1 : 0}" ${name} ${place}/>`;
  });
