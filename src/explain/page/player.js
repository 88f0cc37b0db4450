// Moves through a search, by hand or by the clock.

import { clamp } from "./dom.js";

/** @import { Search } from "./search.js" */

/** Steps per second. */
export const SPEEDS = [0.5, 1, 2, 4, 10, 30, 100, 300, 1000, 3000];

export class Player {
  position = 0;
  playing = false;
  /** An index into `SPEEDS`. */
  gear = 2;
  #frame = 0;

  /**
   * @param {Search} search
   * @param {() => void} onChange
   */
  constructor(search, onChange) {
    this.search = search;
    this.onChange = onChange;
  }

  get moment() {
    return this.search.at(this.position);
  }

  /** @param {number} position Where to go and pause. */
  goTo(position) {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
    this.position = clamp(position, 0, this.search.length);
    this.onChange();
  }

  /** @param {number} steps */
  move(steps) {
    this.goTo(this.position + steps);
  }

  nextSolution() {
    const { positions, count, length } = this.search;
    this.goTo(positions.solution[count("solution", this.position)] ?? length);
  }

  previousSolution() {
    const { positions, count } = this.search;
    this.goTo(positions.solution[count("solution", this.position - 1) - 1] ?? 0);
  }

  /** @param {number} gear */
  setGear(gear) {
    this.gear = clamp(gear, 0, SPEEDS.length - 1);
    this.onChange();
  }

  toggle() {
    if (this.playing) return this.goTo(this.position);
    if (this.position === this.search.length) this.position = 0;
    this.playing = true;
    this.onChange();
    this.#awaitFrame(performance.now(), 1);
  }

  /**
   * @param {number} since The time of the last frame.
   * @param {number} owed The steps that were due by then and not taken.
   */
  #awaitFrame(since, owed) {
    this.#frame = requestAnimationFrame((now) => {
      // A hidden tab gets no frames, and must not race ahead when it comes back.
      const due = owed + (SPEEDS[this.gear] * clamp(now - since, 0, 250)) / 1000;
      this.position += Math.floor(due);
      if (this.position >= this.search.length) return this.goTo(this.search.length);
      if (due >= 1) this.onChange();
      this.#awaitFrame(now, due % 1);
    });
  }
}
