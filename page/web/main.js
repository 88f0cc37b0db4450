// Puts the page together: the header, the link, and which of the three views is open.

import { drawCheck } from "./check.js";
import { Choice } from "./choice.js";
import { byId, onClick, setText } from "./dom.js";
import { copy } from "./export.js";
import { HAS_ADDRESS, readLink, updateLink, writeLink } from "./link.js";
import { drawPlay } from "./play.js";
import { MAX_N, METHODS, MODES, change, changePuzzle, onChange, settings } from "./settings.js";
import { recall, remember } from "./storage.js";
import { drawWatch } from "./watch/watch.js";
import { say, setLanguage } from "./words.js";

/** @type {Record<string, () => void>} */
const VIEWS = { watch: drawWatch, play: drawPlay, check: drawCheck };
const SIZES = Array.from({ length: MAX_N }, (_, i) => String(i + 1));

const modes = new Choice("modes", (mode) => change({ mode }));
const sizes = new Choice("sizes", (n) => changePuzzle({ n: Number(n) }));
const methods = new Choice("methods", (method) => change({ method, step: 0 }));

function drawHeader() {
  const { mode, n, method, lang } = settings;
  document.body.dataset.mode = mode;
  for (const view of MODES) byId(`${view}-view`).hidden = view !== mode;
  modes.show(MODES, mode, (mode) => say(`mode.${mode}`));
  sizes.show(n === 0 ? ["0", ...SIZES] : SIZES, String(n), String, (n) => `n = ${n}`);
  methods.show(METHODS, method, (method) => say(`method.${method}`));
  setText("idea", say(`idea.${method}`));
  byId("language").lang = lang === "en" ? "zh" : "en";
}

onChange((changed) => {
  if (changed.has("lang")) setLanguage(settings.lang);
  if ([...changed].some((field) => field !== "step")) {
    drawHeader();
    setText("notice", "");
  }
  VIEWS[settings.mode]();
  updateLink();
});

/** @param {string} address */
function openLink(address) {
  const { read, bad } = readLink(address);
  setLanguage(read.lang);
  change(read);
  drawHeader();
  setText("notice", bad.length > 0 ? say("link.bad", { fields: bad.join(", ") }) : "");
}

// By now a search that plays may have written its own link over the new one.
addEventListener("hashchange", ({ newURL }) => openLink(newURL));
onClick("language", () => change({ lang: byId("language").lang }));
byId("link").hidden = !HAS_ADDRESS;
onClick("link", () => {
  writeLink();
  copy("link", location.href, () => "link.in_address_bar");
});

// After a click, Space should play and the arrows should step, whatever was clicked.
addEventListener("click", ({ detail, target }) => {
  const control = /** @type {Element} */ (target).closest("button, [role=button], [type=range]");
  if (detail > 0) /** @type {HTMLElement | null} */ (control)?.blur();
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const { classList } = document.documentElement;
const showTheme = () =>
  classList.toggle("night", (recall("theme") ?? (prefersDark.matches && "night")) === "night");
prefersDark.addEventListener("change", showTheme);
onClick("theme", () => remember("theme", classList.toggle("night") ? "night" : "day"));

showTheme();
openLink(location.href);
