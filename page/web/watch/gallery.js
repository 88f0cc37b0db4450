// The solutions found so far, a hundred at a time.

import { checkerboard } from "../board.js";
import { byId, setText, valueAt } from "../dom.js";
import { latest } from "../tasks.js";
import { say } from "../words.js";

/** @import { Frame, Search } from "../answers.js" */
/** @import { Engine } from "../engine.js" */

const SHELF = 100;

export class Gallery {
  /** @type {Search | undefined} */
  #search;
  #all = 0;
  /** The solutions up to the current step, and up to the furthest step that the user has seen. */
  #found = 0;
  #seen = 0;
  #step = 0;
  /** What the buttons were made for. */
  #shelved = "";

  /**
   * @param {Engine} engine
   * @param {(step: number) => void} visit
   */
  constructor(engine, visit) {
    this.engine = engine;
    byId("gallery").addEventListener("click", (event) => {
      if (valueAt(event)) visit(Number(valueAt(event)));
    });
  }

  /** @type {(search: Search, all: number) => void} */
  load(search, all) {
    [this.#search, this.#all, this.#seen] = [search, all, 0];
  }

  /** @param {Frame} frame */
  show({ number, totals }) {
    [this.#step, this.#found] = [number, totals.solutions];
    this.#seen = Math.max(this.#seen, this.#found);
    this.#draw();
  }

  #draw = latest(async () => {
    const first = SHELF * Math.floor(Math.max(this.#found - 1, 0) / SHELF);
    const wanted = JSON.stringify([this.#search, first, say("title")]);
    if (wanted !== this.#shelved) {
      const request = { search: this.#search, first, count: SHELF };
      const solutions = await this.engine.ask("gallery", request);
      const buttons = solutions.map((solution, index) => button(first + index + 1, solution));
      byId("gallery").innerHTML = buttons.join("");
      this.#shelved = wanted;
    }
    [...byId("gallery").children].forEach((item, index) => {
      const step = Number(item.getAttribute("data-value"));
      // A solution that has been seen stays, faintly, when the user goes back.
      item.toggleAttribute("hidden", first + index >= this.#seen);
      item.classList.toggle("future", step > this.#step);
      item.classList.toggle("current", step === this.#step);
    });
    const key = this.#search?.method === "repair" ? "gallery.repair" : "gallery";
    setText("gallery-title", say(key, { found: this.#found, all: this.#all }));
    setText("gallery-note", this.#note(first));
  });

  /** @param {number} first */
  #note(first) {
    if (this.#all === 0) return say(this.#search?.method === "repair" ? "give_up" : "gallery.none");
    if (this.#seen === 0) return say("gallery.wait");
    const last = Math.min(first + SHELF, this.#seen);
    return this.#seen > SHELF ? say("gallery.shelf", { first: first + 1, last }) : "";
  }
}

/** @type {(number: number, solution: {step: number, columns: number[]}) => string} */
function button(number, { step, columns }) {
  const n = columns.length;
  const name = say("gallery.item", { number, columns: columns.join(" ") });
  const dots = columns.map((col, row) => `M${col + 0.5} ${row + 0.5}h.001`).join("");
  const picture = `<svg viewBox="0 0 ${n} ${n}">${checkerboard(n)}<path class="dots" d="${dots}"/></svg>`;
  return `<button data-value="${step}" title="${name}" aria-label="${name}" hidden>${picture}</button>`;
}
