// What a search comes to: the methods' work side by side, and the gallery of solutions.

import { checkerboard } from "./board.js";
import { DATA } from "./data.js";
import { byId, setText } from "./dom.js";
import { say, spell } from "./words.js";

/** @import { Moment, Search } from "./search.js" */

/** @param {Search} search */
export function drawWork({ n, method: chosen }) {
  const runs = DATA.runs.filter((run) => run.n === n);
  const most = Math.max(1, ...runs.map((run) => run.totals.tries));
  const rows = runs.map(({ method, totals: { tries, rejections, placements } }) => {
    const bar = `<div class="bar" style="width: ${(100 * Math.log1p(tries)) / Math.log1p(most)}%"></div>`;
    const figures = [tries, rejections, placements].map((count) => `<td>${spell(count)}</td>`);
    const heading = `<th scope="row">${method}${bar}</th>`;
    return `<tr aria-current="${method === chosen}">${heading}${figures.join("")}</tr>`;
  });
  setText("work-title", say("work", { n }));
  byId("work").innerHTML = rows.join("");
}

/** @param {Search} search */
export function loadGallery({ n, positions, nodeAt }) {
  const items = positions.solution.map((position, index) => {
    const { queens } = nodeAt[position];
    const columns = queens.map((queen) => queen.col).join(" ");
    const label = say("gallery.item", { number: index + 1, columns });
    const dots = queens.map(({ row, col }) => `M${col + 0.5} ${row + 0.5}h0`).join("");
    const picture = `<svg viewBox="0 0 ${n} ${n}">${checkerboard(n)}<path class="dots" d="${dots}"/></svg>`;
    return `<button data-value="${position}" title="${label}" aria-label="${label}" hidden>${picture}</button>`;
  });
  byId("gallery").innerHTML = items.join("");
}

/** @param {Moment} moment */
export function revealGallery({ search, position }) {
  const solutions = search.positions.solution;
  [...byId("gallery").children].forEach((item, index) => {
    // A solution that has been seen stays, faintly, when the user goes back.
    if (solutions[index] <= position) item.removeAttribute("hidden");
    item.classList.toggle("future", solutions[index] > position);
    item.classList.toggle("current", solutions[index] === position);
  });
  const [found, all] = [search.count("solution", position), solutions.length];
  setText("gallery-title", say("gallery", { found, all }));
  setText("gallery-note", found > 0 ? "" : say(all > 0 ? "gallery.wait" : "gallery.none"));
}
