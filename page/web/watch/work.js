// The work of all the methods on the open board, side by side.

import { byId, setMarkup, setText } from "../dom.js";
import { Engine } from "../engine.js";
import { METHODS, settings, setup } from "../settings.js";
import { latest } from "../tasks.js";
import { say, spellShort } from "../words.js";

/** @import { Totals } from "../answers.js" */

/** Its own, so that the search can play while the others are measured. */
const engine = new Engine();

/** @type {{puzzle: string, n: number, totals: Totals[]}} */
let measured = { puzzle: "", n: 0, totals: [] };

export const drawWork = latest(async () => {
  const request = { setup: setup(), seed: settings.seed };
  const puzzle = JSON.stringify(request);
  if (puzzle !== measured.puzzle) {
    const totals = METHODS.map((method) => engine.ask("totals", { method, ...request }));
    measured = { puzzle, n: request.setup.n, totals: await Promise.all(totals) };
  }
  const most = Math.max(1, ...measured.totals.map(({ tries }) => tries));
  const rows = measured.totals.map(({ tries, rejections, placements }, index) => {
    const method = METHODS[index];
    const share = Math.log1p(tries) / Math.log1p(most);
    const bar = `<div class="bar" style="width: ${100 * share}%"></div>`;
    const figures = [tries, rejections, placements].map((count) => `<td>${spellShort(count)}</td>`);
    const heading = `<th scope="row">${say(`method.${method}`)}${bar}</th>`;
    return `<tr aria-current="${method === settings.method}">${heading}${figures.join("")}</tr>`;
  });
  setText("work-title", say("work", { n: measured.n }));
  setMarkup(byId("work"), rows.join(""));
});
