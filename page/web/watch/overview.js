// The whole search tree in a strip, with a frame around the part that is in view.

import { byId } from "../dom.js";

/** @import { Dot, Overview } from "../answers.js" */

/** A tree with no more leaves needs no overview. */
const FEW_LEAVES = 16;

/** The pixels that a solution's dot reaches, which is wider than its slot. */
const DOT = 3;

/** @param {Overview} whole */
export function loadOverview({ leaves, rows, nodes }) {
  /** @type {(node: Dot, depth?: number) => string} */
  const point = (node, depth = node.depth) => `${((1000 * node.x) / leaves).toFixed(2)} ${depth}`;
  const edges = nodes.map((node) =>
    node.parent === null ? "" : `M${point(nodes[node.parent])}L${point(node)}`,
  );
  const solutions = nodes.filter((node) => node.verdict === "solution");
  const dots = solutions.map((node) => `M${point(node, rows.length)}h.001`);
  byId("overview").hidden = leaves <= FEW_LEAVES;
  const picture = byId("overview-tree");
  picture.setAttribute("viewBox", `0 ${-0.08 * rows.length} 1000 ${1.2 * rows.length || 1}`);
  picture.innerHTML = `<path d="${edges.join("")}"/><path class="dots" d="${dots.join("")}"/>`;
}

/** @type {(whole: Overview, view: {first: number, slots: number, passed: number}) => void} */
export function markOverview({ leaves }, { first, slots, passed }) {
  byId("overview-veil").style.transform = `scaleX(${1 - passed / leaves})`;
  byId("overview-view").style.cssText =
    `left: ${(100 * first) / leaves}%; width: ${(100 * slots) / leaves}%`;
}

/** @type {(whole: Overview, clientX: number) => number} The step of the leaf under a pointer. */
export function stepInOverview({ leaves, nodes }, clientX) {
  const { left, width } = byId("overview").getBoundingClientRect();
  /** @param {Dot} node */
  const distance = (node) => Math.abs(left + (node.x * width) / leaves - clientX);
  const nearest = nodes.filter((node) => node.verdict).sort((a, b) => distance(a) - distance(b));
  const solution = nearest.find((node) => node.verdict === "solution" && distance(node) < DOT);
  return (solution ?? nearest[0]).step;
}
