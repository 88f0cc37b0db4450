// What the method keeps in memory.

import { byId, setMarkup, setText } from "../dom.js";
import { settings } from "../settings.js";
import { say, tell } from "../words.js";

/** @import { Table } from "../answers.js" */

/** @param {Table} table */
export function drawMemory({ rows, note }) {
  const markup = rows.map(({ name, cells, outcome }) => {
    const boxes = cells.map(([text, style]) => `<span class="cell ${style}">${text}</span>`);
    const verdict = outcome ? `<dd class="outcome ${outcome[0]}">${tell(outcome[1])}</dd>` : "";
    return `<div><dt>${say(name)}</dt><dd class="cells">${boxes.join("")}</dd>${verdict}</div>`;
  });
  const table = byId("state");
  table.dataset.method = settings.method;
  table.style.setProperty("--n", String(Math.max(settings.n, 1)));
  setMarkup(table, markup.join(""));
  setText("state-title", say(`state.${settings.method}`));
  setText("state-note", tell(note));
}
