// What each method keeps in memory, as a small table.

import { byId, repeat, setText } from "./dom.js";
import { LINES, crossing, lineTests } from "./lines.js";
import { say, squareName } from "./words.js";

/** @import { Method, Square } from "./data.js" */
/** @import { Moment } from "./search.js" */

/** @typedef {{rows: string[], note: string}} State */

/** @type {(text: string | number, style?: string) => string} */
const cell = (text, style = "") => `<span class="cell ${style}">${text}</span>`;

/** @type {(name: string, cells: string, test?: string, outcome?: string) => string} */
const stateRow = (name, cells, test = "", outcome = "") =>
  `<tr class="${outcome}"><th scope="row">${name}</th><td>${cells}</td><td>${test}</td></tr>`;

/** @param {string} outcome Of a line's test. */
const outcomeWord = (outcome) => (outcome === "skipped" ? "" : say(`outcome.${outcome}`));

/** @type {(moment: Moment) => State} */
function loopsState({ search: { n, leavesDone }, node, step, position }) {
  const clash = step?.kind === "reject" ? [step.row, step.attacker.row] : [];
  const columns = repeat(n, (row) =>
    cell(node.queens[row]?.col ?? "·", clash.includes(row) ? "hit" : node.queens[row] ? "on" : ""),
  );
  const rows = [
    stateRow(
      "row",
      repeat(n, (row) => cell(row, "plain")),
    ),
    stateRow("queens", columns),
  ];
  if (node.queens.length < n) return { rows, note: say("state.loops.wait") };
  const number = leavesDone(node.verdict?.at ?? position);
  return { rows, note: say("state.loops.board", { number, boards: n ** n }) };
}

/** @type {(moment: Moment) => State} */
function scanState(moment) {
  const tests = lineTests(moment);
  const rows = LINES.map(([line], index) => {
    const name = say(`line.${line}`);
    if (!tests) return stateRow(name, "<small>–</small>");
    const { squares, outcome } = tests[index];
    const cells = squares.map((square, i) =>
      cell(squareName(square), outcome === "hit" && i === squares.length - 1 ? "hit" : "on"),
    );
    const none = say(outcome === "skipped" ? "state.scan.skipped" : "state.scan.none");
    return stateRow(
      name,
      cells.join("") || `<small>${none}</small>`,
      outcomeWord(outcome),
      outcome,
    );
  });
  return { rows, note: say("state.scan.note") };
}

/** @type {[name: string, key: (square: Square) => number][]} In the order of `LINES`. */
const SETS = [
  ["col", ({ col }) => col],
  ["col − row", ({ row, col }) => col - row],
  ["row + col", ({ row, col }) => row + col],
];

/** @type {(moment: Moment) => State} */
function setsState(moment) {
  const tests = lineTests(moment);
  const rows = SETS.map(([name, key], index) => {
    const { outcome, from } = tests?.[index] ?? {};
    const sought = from && outcome !== "skipped" ? key(from) : undefined;
    const found = outcome === "hit" ? "hit" : outcome === "clear" ? "new" : "on";
    const members = moment.node.queens.map(key).sort((a, b) => a - b);
    const cells = members.map((member) => cell(member, member === sought ? found : "on"));
    const test = outcome && sought !== undefined ? `${sought} ${outcomeWord(outcome)}` : "";
    return stateRow(name, `{${cells.join("") || " "}}`, test, outcome);
  });
  return { rows, note: say("state.sets.note") };
}

/** @type {(moment: Moment) => State} */
function bitmaskState({ search: { n }, node, step }) {
  const row = node.queens.length;
  const masks = LINES.map(([, slope]) => node.queens.map((queen) => crossing(queen, slope, row)));
  const rows = ["cols", "diag", "anti"].map((name, index) => {
    const bits = repeat(n, (col) => (masks[index].includes(col) ? cell(1, "taken") : cell(0)));
    return stateRow(name, bits, ["", "&lt;&lt; 1", "&gt;&gt; 1"][index]);
  });

  // The loop clears each bit of `free` once it has come back from that square.
  const tried = step?.kind === "try" ? step.col : undefined;
  const firstLeft = tried ?? (step?.kind === "backtrack" ? step.col + 1 : 0);
  const free = repeat(n, (col) => {
    const isFree = col >= firstLeft && !masks.flat().includes(col);
    return isFree ? cell(1, col === tried ? "new" : "on") : cell(0);
  });
  rows.push(stateRow("free", free));
  return { rows, note: row < n ? say("state.bitmask.note", { row }) : say("state.bitmask.full") };
}

/** @type {Record<Method, (moment: Moment) => State>} */
const STATES = { loops: loopsState, scan: scanState, sets: setsState, bitmask: bitmaskState };

/** @param {Moment} moment */
export function drawState(moment) {
  const { method } = moment.search;
  const { rows, note } = STATES[method](moment);
  setText("state-title", say(`state.${method}`));
  byId("state").innerHTML = rows.join("");
  setText("state-note", note);
}
