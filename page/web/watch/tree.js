// The search tree.
//
// At n = 8 it has 736 leaves, far more than fit side by side. So each leaf gets a slot on a wide
// strip, and the library lays out the part that is in view. No browser could scroll a strip of
// trillions of slots, so this file scrolls by itself.

import { byId, label, measure, setMarkup, valueAt } from "../dom.js";
import { inTurn } from "../tasks.js";
import { squareName } from "../words.js";
import { loadOverview, markOverview, stepInOverview } from "./overview.js";

/** @import { Dot, Overview, TreeWindow } from "../answers.js" */
/** @import { Player } from "./player.js" */

/** The pixels on the left that hold the row numbers. */
const GUTTER = 24;

/** In pixels. */
const SMALLEST_RADIUS = 6.5;

/** A pointer that moves this many pixels drags, and does not click. */
const DRAG = 6;

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

/** @type {Record<string, number>} The share of the view that a key scrolls by. */
const PAGES = { PageUp: -0.8, PageDown: 0.8 };

export class Tree {
  /** @type {Overview} */
  #whole = { leaves: 1, rows: [], nodes: [] };
  /** Whether the levels are no rows, so that a node must name its square. */
  #namesSquares = false;
  /** The first slot in view, and how far the user has scrolled since that was drawn. */
  #first = 0;
  #scrolled = 0;
  /** @type {number | undefined} The step for which the view stays where it is. */
  #restingAt;
  #size;

  /**
   * @param {Player} player
   * @param {() => void} redraw
   * @param {(step: number) => void} visit
   */
  constructor(player, redraw, visit) {
    this.redraw = redraw;
    this.#size = measure("tree-pane", () => {
      this.#restingAt = undefined;
      if (this.#size.width > 0) redraw();
    });
    this.#listenToPointer(visit);
    byId("tree-pane").addEventListener("keydown", (event) => {
      const { key, altKey, ctrlKey, metaKey } = event;
      if (altKey || ctrlKey || metaKey) return;
      if (key in ARROWS) inTurn(() => player.jump(ARROWS[key]));
      else if (key in PAGES) this.#scrollBy(PAGES[key] * this.#size.width);
      else return;
      event.preventDefault();
    });
    byId("overview").addEventListener("click", (event) => {
      visit(stepInOverview(this.#whole, event.clientX));
    });
  }

  /** @param {(step: number) => void} visit */
  #listenToPointer(visit) {
    const pane = byId("tree-pane");
    /** @type {{step?: string, x: number, drags: boolean}} */
    let press = { x: 0, drags: false };
    // While it plays, a node is drawn anew before a click on it is over, and gets no `click`.
    pane.addEventListener("pointerdown", (event) => {
      press = { step: valueAt(event), x: event.clientX, drags: false };
      pane.setPointerCapture(event.pointerId);
    });
    pane.addEventListener("pointermove", ({ pointerId, clientX }) => {
      if (!pane.hasPointerCapture(pointerId)) return;
      if (!press.drags && Math.abs(clientX - press.x) < DRAG) return;
      this.#scrollBy(press.x - clientX);
      press = { x: clientX, drags: true };
    });
    pane.addEventListener("mouseup", ({ button, detail }) => {
      if (press.step === undefined || button !== 0 || detail > 1) return;
      // The tree must not move from under the pointer.
      this.#restingAt = Number(press.step);
      visit(this.#restingAt);
    });
    // A click leaves the focus alone, so that the arrows go on stepping.
    pane.addEventListener("mousedown", (event) => event.preventDefault());
    pane.addEventListener("wheel", (event) => {
      const { deltaX, deltaY, shiftKey } = event;
      if (!shiftKey && Math.abs(deltaX) <= Math.abs(deltaY)) return;
      event.preventDefault();
      this.#scrollBy(deltaX || deltaY);
    });
  }

  /** @param {number} pixels */
  #scrollBy(pixels) {
    this.#scrolled += pixels / this.#measures().slot;
    this.redraw();
  }

  /**
   * @param {Overview | null} whole
   * @param {boolean} namesSquares
   */
  load(whole, namesSquares) {
    this.#whole = whole ?? { leaves: 1, rows: [], nodes: [] };
    this.#namesSquares = namesSquares;
    [this.#first, this.#restingAt] = [0, undefined];
    loadOverview(this.#whole);
  }

  #measures() {
    const { width, height } = this.#size;
    const level = height / (this.#whole.rows.length + 1);
    const view = Math.max(width - GUTTER, 50);
    const stretch = this.#namesSquares ? 1.9 : 1;
    const radiiPerSlot = 2 * stretch + 0.4;
    // The nodes shrink a little, if that brings the whole tree into view.
    const usual = Math.max(Math.min(0.44 * level, height / 15), 1);
    const fitting = view / this.#whole.leaves / radiiPerSlot;
    const radius = fitting >= SMALLEST_RADIUS ? Math.min(fitting, usual) : usual;
    const [reach, slot] = [stretch * radius, radiiPerSlot * Math.max(radius, fitting)];
    return { level, radius, reach, slot, slots: view / slot };
  }

  /** @param {number} step Gives the `View` to ask the library for. */
  view(step) {
    const [first, follow] = [this.#first + this.#scrolled, step !== this.#restingAt];
    [this.#scrolled, this.#restingAt] = [0, step];
    return { first, follow, slots: this.#measures().slots };
  }

  /** @param {TreeWindow | null} window */
  draw(window) {
    const { first, passed, nodes } = window ?? { first: 0, passed: 0, nodes: [] };
    const { level, radius, reach, slot, slots } = this.#measures();
    this.#first = first;
    const points = nodes.map(
      ({ x, depth }) => `${(GUTTER + slot * x).toFixed(1)} ${(level * (depth + 0.5)).toFixed(1)}`,
    );
    const edges = { future: "", past: "", path: "" };
    nodes.forEach(({ age, parent }, index) => {
      if (parent !== null) edges[age] += `M${points[parent]}L${points[index]}`;
    });
    const rows = this.#namesSquares ? [] : this.#whole.rows;
    const axis = rows.map((row, depth) => label(10, level * (depth + 1.5), row));
    const lines = Object.entries(edges).map(([age, d]) => `<path class="edges ${age}" d="${d}"/>`);
    const dots = nodes.map((node, index) => this.#dot(node, points[index], radius, reach));

    const tree = byId("tree");
    tree.setAttribute("viewBox", `0 0 ${this.#size.width} ${this.#size.height}`);
    tree.style.fontSize = `${1.25 * radius}px`;
    setMarkup(tree, `<g class="axis">${axis.join("")}</g>${lines.join("")}${dots.join("")}`);
    markOverview(this.#whole, { first, slots, passed });
  }

  /** @type {(node: Dot, point: string, radius: number, reach: number) => string} */
  #dot({ queen, age, verdict, step }, point, radius, reach) {
    const name = queen && (this.#namesSquares ? squareName(queen) : queen.col);
    const text = name === null || age === "future" ? "" : label(0, 0, name);
    // Dead ends have corners, so that they stand out without their colour.
    const corners = verdict === "dead-end" ? 2 : radius;
    const box = `x="${-reach}" y="${-radius}" width="${2 * reach}" height="${2 * radius}"`;
    const place = `transform="translate(${point})" data-value="${step}"`;
    return `<g class="node ${age} ${verdict}" ${place}><rect ${box} rx="${corners}"/>${text}</g>`;
  }
}
