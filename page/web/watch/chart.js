// `repair` has no tree. In its place, a chart shows the clashes at each step.

import { byId, clamp, label, measure, setMarkup, setText } from "../dom.js";
import { settings } from "../settings.js";
import { say } from "../words.js";

/** The pixels around the curve. */
const MARGIN = 24;

export class Chart {
  #steps = 1;
  #size;

  /**
   * @param {() => void} redraw
   * @param {(step: number) => void} visit
   */
  constructor(redraw, visit) {
    this.#size = measure("chart-pane", () => this.#size.width > 0 && redraw());
    byId("chart-pane").addEventListener("click", (event) => {
      const { left, width } = byId("chart-pane").getBoundingClientRect();
      const share = clamp((event.clientX - left - MARGIN) / (width - 1.5 * MARGIN), 0, 1);
      visit(Math.round(share * this.#steps));
    });
  }

  /**
   * @param {(number | null)[]} clashes At each step from 0, unless the board is still being filled.
   * @param {number} step
   */
  draw(clashes, step) {
    const { width, height } = this.#size;
    const most = Math.max(1, ...clashes.map(Number));
    this.#steps = Math.max(clashes.length - 1, 1);
    /** @param {number} step */
    const x = (step) => MARGIN + ((width - 1.5 * MARGIN) * step) / this.#steps;
    /** @param {number} count */
    const y = (count) => height - MARGIN / 2 - ((height - MARGIN) * count) / most;

    const moves = clashes.map((count, step) => {
      if (count === null) return "";
      const [across, down] = [x(step).toFixed(1), y(count).toFixed(1)];
      return clashes[step - 1] === null ? `M${across} ${down}` : `H${across}V${down}`;
    });
    /** @type {(age: string, end: number) => string} */
    const curve = (age, end) =>
      `<path class="edges ${age}" d="${moves.slice(0, end + 1).join("")}"/>`;
    const axis = [0, most].map((count) => label(10, y(count), count));
    const floor = `M${x(0)} ${y(0)}H${x(this.#steps)}M${x(step)} ${y(0)}V${y(most)}`;
    const count = clashes[step];
    const dot =
      count === null ? "" : `<circle class="node path" cx="${x(step)}" cy="${y(count)}" r="6"/>`;
    const chart = byId("chart");
    chart.setAttribute("viewBox", `0 0 ${width} ${height}`);
    setMarkup(
      chart,
      `<g class="axis">${axis.join("")}</g><path class="guide" d="${floor}"/>` +
        `${curve("past", Infinity)}${curve("path", step)}${dot}`,
    );
    setText("chart-note", say("chart.note", { seed: settings.seed }));
  }
}
