// One recorded search, indexed so that any moment of it is at hand at once.
//
// Position p is the moment just after step p, counted from 1. Position 0 is the start.

import { DATA } from "./data.js";

/** @import { Kind, Run, Square, Step } from "./data.js" */

/**
 * @typedef {object} TreeNode A placed queen or, at the root, the empty board.
 * @property {Square[]} queens
 * @property {TreeNode | undefined} parent
 * @property {TreeNode[]} children
 * @property {number} placedAt
 * @property {number} left The number of leaves before this node's first.
 * @property {number} right The number of leaves up to this node's last.
 * @property {{kind: "solution" | "dead-end", at: number}} [verdict] Only a leaf has one.
 *
 * @typedef {object} Moment
 * @property {Search} search
 * @property {number} position
 * @property {Step | undefined} step
 * @property {TreeNode} node
 */

export class Search {
  /** @param {Run} run */
  constructor({ n, method, steps }) {
    this.n = n;
    this.method = method;
    this.steps = (steps ?? []).map((index) => DATA.steps[index]);
    this.length = this.steps.length;
    /** @type {Record<Kind, number[]>} The positions of the steps of each kind. */
    this.positions = { try: [], reject: [], place: [], backtrack: [], solution: [] };
    this.steps.forEach((step, index) => this.positions[step.kind].push(index + 1));
    this.nodeAt = growTree(this.steps);
    this.root = this.nodeAt[0];
    this.nodes = [...new Set(this.nodeAt)];
    this.leaves = this.nodes.filter((node) => node.children.length === 0);
    this.verdicts = this.leaves.map((leaf) => leaf.verdict?.at ?? 0);
  }

  /** @type {(position: number) => Moment} */
  at = (position) => {
    return { search: this, position, step: this.steps[position - 1], node: this.nodeAt[position] };
  };

  /** @type {(kind: Kind, position: number) => number} The steps of a kind so far. */
  count = (kind, position) => countUpTo(this.positions[kind], position);

  /** @type {(position: number) => number} The dead ends and solutions so far. */
  leavesDone = (position) => countUpTo(this.verdicts, position);
}

/**
 * Builds the search tree, and gives the node that the search stands on at each position.
 * @param {Step[]} steps
 */
function growTree(steps) {
  /** @type {TreeNode} */
  let node = { queens: [], parent: undefined, children: [], placedAt: 0, left: 0, right: 1 };
  const nodeAt = [node];
  for (const step of steps) {
    const at = nodeAt.length;
    if (step.kind === "place") {
      const left = node.children.length > 0 ? node.right : node.left;
      const queens = [...node.queens, step];
      const child = { queens, parent: node, children: [], placedAt: at, left, right: left + 1 };
      node.children.push(child);
      node = child;
    } else if (step.kind === "backtrack" && node.parent) {
      if (node.children.length === 0) node.verdict ??= { kind: "dead-end", at };
      node.parent.right = node.right;
      node = node.parent;
    } else if (step.kind === "solution") {
      node.verdict = { kind: "solution", at };
    } else if (step.kind === "reject" && step.row < node.queens.length) {
      // A queen that is already placed: `loops` rejects its full board.
      node.verdict = { kind: "dead-end", at };
    }
    nodeAt.push(node);
  }
  return nodeAt;
}

/**
 * How many of the ascending numbers are at most `limit`.
 * @param {number[]} numbers
 * @param {number} limit
 */
function countUpTo(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
