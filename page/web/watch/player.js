// Moves through a search, by hand or by the clock.

import { clamp } from "../dom.js";
import { change, settings } from "../settings.js";
import { recall, remember } from "../storage.js";

/** Steps per second. */
export const SPEEDS = [0.5, 1, 2, 4, 10, 30, 100, 300, 1000, 3000, 30_000, 300_000];

export class Player {
  playing = false;
  /** An index into `SPEEDS`. */
  gear = SPEEDS.findIndex((speed) => speed >= Number(recall("speed") ?? 2));
  /** @type {number | undefined} The number of steps, once the search has been measured. */
  length;
  #frame = 0;

  /**
   * @param {() => void} redraw
   * @param {(target: string) => Promise<number>} find Gives the step that a `Target` leads to.
   */
  constructor(redraw, find) {
    this.redraw = redraw;
    this.find = find;
  }

  get #end() {
    return this.length ?? Number.MAX_SAFE_INTEGER;
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.playing = false;
  }

  /** @param {number} step Where to go and pause. */
  goTo(step) {
    this.pause();
    change({ step: clamp(step, 0, this.#end) });
  }

  /** @param {number} steps */
  move(steps) {
    this.goTo(settings.step + steps);
  }

  /** @param {string} target */
  async jump(target) {
    this.pause();
    this.goTo(await this.find(target));
  }

  /** @param {number} gear */
  setGear(gear) {
    this.gear = clamp(gear, 0, SPEEDS.length - 1);
    remember("speed", String(SPEEDS[this.gear]));
    this.redraw();
  }

  toggle() {
    if (this.playing) return this.move(0);
    this.playing = true;
    change({ step: settings.step === this.length ? 0 : settings.step });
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
      const step = settings.step + Math.floor(due);
      if (step >= this.#end) return this.goTo(step);
      if (due >= 1) change({ step });
      this.#awaitFrame(now, due % 1);
    });
  }
}
