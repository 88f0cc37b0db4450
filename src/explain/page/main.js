// Puts the page together: which search is open, and what to draw when something changes.

import { drawBoard } from "./board.js";
import { connectControls, drawControls } from "./controls.js";
import { DATA } from "./data.js";
import { byId, onChoice, setText } from "./dom.js";
import { HAS_ADDRESS, copyLink, readLink, updateLinkSoon } from "./link.js";
import { Player, SPEEDS } from "./player.js";
import { drawWork, loadGallery, revealGallery } from "./results.js";
import { Search } from "./search.js";
import { loadSource, markSource } from "./source.js";
import { drawState } from "./state.js";
import { TreeView } from "./tree.js";
import { language, say, sentence, setLanguage, spell } from "./words.js";

/** @import { Kind, Run } from "./data.js" */

/** @type {Kind[]} */
const COUNTED = ["try", "reject", "place", "solution"];

/** The run that the user asked for. If it is too long to play, a smaller board stands in. */
let wanted = DATA.runs[0];
const player = new Player(new Search(wanted), drawMoment);
const treeView = new TreeView((position) => player.goTo(position));

/** @type {(method: string | null, n: number) => Run | undefined} */
const findRun = (method, n) => DATA.runs.find((run) => run.method === method && run.n === n);

/**
 * @param {Run | undefined} run
 * @param {number} position
 */
function openRun(run, position = 0) {
  wanted = run ?? wanted;
  const playable = DATA.runs.filter(
    (r) => r.method === wanted.method && r.n <= wanted.n && r.steps,
  );
  player.search = new Search(playable[playable.length - 1]);
  drawSearch();
  player.goTo(position);
}

function openLink() {
  const link = readLink();
  const code = link.get("lang") ?? "";
  setLanguage(Object.hasOwn(DATA.messages.title, code) ? code : language());
  const run = findRun(link.get("method") ?? DATA.method, Number(link.get("n") ?? DATA.n));
  openRun(run ?? findRun(DATA.method, DATA.n), Math.trunc(Number(link.get("step"))) || 0);
}

/** Draws what stays the same throughout a search. */
function drawSearch() {
  const { search } = player;
  const { method, n } = search;
  for (const button of document.querySelectorAll("#methods button, #sizes button")) {
    const value = button.getAttribute("data-value");
    button.setAttribute("aria-pressed", String(value === method || value === String(n)));
  }
  const reason = { method, n: wanted.n, steps: wanted.length, most: DATA.max_steps, shown: n };
  setText("notice", wanted.steps ? "" : say("left_out", reason));
  setText("idea", say(`idea.${method}`));
  setText("source-file", `${method}.rs`);
  byId("language").lang = language() === "en" ? "zh" : "en";
  loadGallery(search);
  drawWork(search);
  loadSource(method);
}

function drawMoment() {
  const { moment, search, position, playing } = player;
  // These two measure the page, which is cheap only while the rest of it is unchanged.
  markSource(moment);
  treeView.show(moment);

  // At speed, a colour for each kind of step would flash.
  const racing = playing && SPEEDS[player.gear] > 4;
  byId("stage").dataset.kind = racing ? "" : (moment.step?.kind ?? "");
  // While it plays, sentences come faster than a screen reader can speak them.
  byId("narration").setAttribute("aria-live", playing ? "off" : "polite");
  setText("sentence", sentence(moment));
  setText("over", position === search.length ? say("over") : "");
  for (const kind of COUNTED) setText(`count-${kind}`, spell(search.count(kind, position)));
  drawBoard(moment);
  drawState(moment);
  revealGallery(moment);
  drawControls(player);
  updateLinkSoon(moment);
}

/** @type {(id: string, values: (string | number)[]) => void} */
function offer(id, values) {
  const buttons = [...new Set(values)].map(
    (value) => `<button data-value="${value}">${value}</button>`,
  );
  byId(id).innerHTML = buttons.join("");
}

offer(
  "methods",
  DATA.runs.map((run) => run.method),
);
offer(
  "sizes",
  DATA.runs.map((run) => run.n),
);
onChoice("methods", (method) => openRun(findRun(method, wanted.n)));
onChoice("sizes", (n) => openRun(findRun(wanted.method, Number(n))));

byId("language").addEventListener("click", () => {
  setLanguage(byId("language").lang);
  drawSearch();
  drawMoment();
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followSystemTheme = () =>
  document.documentElement.classList.toggle("night", prefersDark.matches);
prefersDark.addEventListener("change", followSystemTheme);
byId("theme").addEventListener("click", () => document.documentElement.classList.toggle("night"));

byId("link").hidden = !HAS_ADDRESS;
byId("link").addEventListener("click", () => copyLink(player.moment));
addEventListener("hashchange", openLink);

connectControls(player);
followSystemTheme();
openLink();
