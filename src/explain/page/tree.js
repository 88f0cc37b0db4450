// The search tree.
//
// At n = 8 it has 736 leaves, far more than fit side by side. So each leaf gets a slot on a wide
// strip that scrolls, and only the part in view is drawn. A node sits over the middle of its
// leaves that are in view, which keeps the whole path from the root on the screen. Below, an
// overview shows all of the tree, and where the view is.

import { byId, clamp, onChoice, repeat, setMarkup } from "./dom.js";
import { say } from "./words.js";

/** @import { Moment, Search, TreeNode } from "./search.js" */

/** The pixels on the left that hold the row numbers. */
const GUTTER = 24;

/** A tree with no more leaves needs no overview. */
const FEW_LEAVES = 16;

/** @param {TreeNode} node The position that a click on the node goes to. */
const visit = ({ verdict, placedAt }) => (verdict?.kind === "solution" ? verdict.at : placedAt);

export class TreeView {
  /** @type {Moment | undefined} */
  #moment;
  #width = 0;
  #height = 0;
  #scroll = 0;

  /** @param {(position: number) => void} goTo */
  constructor(goTo) {
    const scroller = byId("tree-scroller");
    new ResizeObserver(([{ contentRect }]) => {
      [this.#width, this.#height] = [contentRect.width, contentRect.height];
      if (this.#moment) this.show(this.#moment);
    }).observe(scroller);
    scroller.addEventListener("scroll", () => {
      if (!this.#moment || Math.abs(scroller.scrollLeft - this.#scroll) < 1) return;
      this.#scroll = scroller.scrollLeft;
      this.#draw(this.#moment);
    });
    // While it plays, the node is drawn anew before a click on it is over.
    onChoice("tree", (position) => goTo(Number(position)), "mousedown");
    byId("overview").addEventListener("click", ({ clientX }) => {
      const { left, width } = byId("overview").getBoundingClientRect();
      if (this.#moment) goTo(visit(leafNear(this.#moment.search, clientX - left, width)));
    });
  }

  /** @param {Moment} moment */
  show(moment) {
    const { search, position, node } = moment;
    if (search !== this.#moment?.search) drawOverview(search);
    this.#moment = moment;

    // Scroll no further than it takes to keep the growing edge well in view.
    const { slot, view, strip } = this.#measures(search);
    const edge = slot * (0.5 + clamp(search.leavesDone(position), node.left, node.right - 1));
    const wanted = clamp(this.#scroll, edge - 0.8 * view, edge - 0.2 * view);
    const scroll = Math.round(clamp(wanted, 0, strip - view));
    byId("tree-strip").style.width = `${Math.floor(GUTTER + strip)}px`;
    if (scroll !== this.#scroll) byId("tree-scroller").scrollLeft = this.#scroll = scroll;
    this.#draw(moment);
  }

  /** @param {Search} search */
  #measures({ n, leaves }) {
    const level = this.#height / (n + 1);
    const radius = Math.min(0.41 * level, this.#height / 15);
    const view = Math.max(this.#width - GUTTER, 1);
    const slot = Math.max(2.4 * radius, view / leaves.length);
    return { level, radius, view, slot, strip: slot * leaves.length };
  }

  /** @param {Moment} moment */
  #draw(moment) {
    const { search, position } = moment;
    const { level, radius, view, slot, strip } = this.#measures(search);
    const [first, last] = [this.#scroll / slot, (this.#scroll + view) / slot];
    const path = new Set(ancestry(moment.node));
    const edges = { future: "", past: "", path: "" };
    let nodes = "";

    /** @type {(node: TreeNode, from?: string) => void} */
    const walk = (node, from) => {
      const [left, right] = [Math.max(node.left, first), Math.min(node.right, last)];
      if (right - left < 0.8) return;
      const x = GUTTER + slot * ((left + right) / 2 - first);
      const point = `${x.toFixed(1)} ${(level * (node.queens.length + 0.5)).toFixed(1)}`;
      const age = path.has(node) ? "path" : node.placedAt <= position ? "past" : "future";
      if (from) edges[age] += `M${from}L${point}`;
      nodes += nodeMarkup(node, age, position, point, radius);
      for (const child of node.children) walk(child, point);
    };
    walk(search.root);

    const rows = repeat(search.n, (row) => `<text x="10" y="${level * (row + 1.5)}">${row}</text>`);
    const lines = Object.entries(edges).map(([age, d]) => `<path class="edges ${age}" d="${d}"/>`);
    const tree = byId("tree");
    tree.style.cssText = `width: ${this.#width}px; font-size: ${1.3 * radius}px`;
    setMarkup("tree", `<g class="axis" font-size="0.85rem">${rows}</g>${lines.join("")}${nodes}`);
    tree.setAttribute("aria-label", summary(moment));

    const done = search.leavesDone(position) / search.leaves.length;
    byId("overview-veil").style.transform = `scaleX(${1 - done})`;
    byId("overview-view").style.cssText =
      `width: ${(100 * view) / strip}%; transform: translateX(${(100 * this.#scroll) / view}%)`;
  }
}

/** @type {(node: TreeNode | undefined) => TreeNode[]} */
const ancestry = (node) => (node ? [node, ...ancestry(node.parent)] : []);

/** @type {(node: TreeNode, age: string, position: number, point: string, radius: number) => string} */
function nodeMarkup(node, age, position, point, radius) {
  const verdict = node.verdict && node.verdict.at <= position ? node.verdict.kind : "";
  const label = age === "future" ? "" : `<text>${node.queens.at(-1)?.col ?? ""}</text>`;
  // Dead ends are square, so that they stand out without their colour.
  const outline =
    verdict === "dead-end"
      ? `<rect x="${-radius}" y="${-radius}" width="${2 * radius}" height="${2 * radius}" rx="2"/>`
      : `<circle r="${radius}"/>`;
  const place = `transform="translate(${point})" data-value="${visit(node)}"`;
  return `<g class="node ${age} ${verdict}" ${place}>${outline}${label}</g>`;
}

/** @param {Moment} moment */
function summary({ search, position }) {
  const [nodes, solutions] = [search.count("place", position), search.count("solution", position)];
  return say("tree.summary", { nodes, solutions, dead: search.leavesDone(position) - solutions });
}

/** @param {Search} search */
function drawOverview({ n, nodes, leaves }) {
  /** @param {TreeNode} node */
  const point = (node) => `${(node.left + node.right) / 2} ${node.queens.length}`;
  const edges = nodes.map((node) => (node.parent ? `M${point(node.parent)}L${point(node)}` : ""));
  const solutions = leaves.filter(isSolution).map((leaf) => `M${point(leaf)}h0`);
  byId("overview").hidden = leaves.length <= FEW_LEAVES;
  const picture = byId("overview-tree");
  picture.setAttribute("viewBox", `0 ${-0.08 * n} ${leaves.length} ${1.2 * n || 1}`);
  picture.innerHTML = `<path d="${edges.join("")}"/><path class="dots" d="${solutions.join("")}"/>`;
}

/** @param {TreeNode} node */
const isSolution = (node) => node.verdict?.kind === "solution";

/**
 * The leaf at `x` pixels along the overview. A solution's dot is wider than its slot, and wins.
 * @type {(search: Search, x: number, width: number) => TreeNode}
 */
function leafNear({ leaves }, x, width) {
  /** @param {TreeNode} leaf */
  const distance = (leaf) => Math.abs(((leaf.left + 0.5) * width) / leaves.length - x);
  const nearest = [...leaves].sort((a, b) => distance(a) - distance(b));
  return nearest.find((leaf) => isSolution(leaf) && distance(leaf) < 3) ?? nearest[0];
}
