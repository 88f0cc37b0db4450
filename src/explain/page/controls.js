// The buttons, sliders and keys that steer the player.

import { byId, inputById, onChoice, setText } from "./dom.js";
import { SPEEDS } from "./player.js";
import { say } from "./words.js";

/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function connectControls(player) {
  /** @type {{button?: string, keys: string[], act: () => void}[]} */
  const commands = [
    { button: "play", keys: [" "], act: () => player.toggle() },
    { button: "back", keys: ["arrowleft"], act: () => player.move(-1) },
    { button: "forward", keys: ["arrowright"], act: () => player.move(1) },
    { button: "first", keys: ["home"], act: () => player.goTo(0) },
    { button: "last", keys: ["end"], act: () => player.goTo(Infinity) },
    { button: "next-solution", keys: ["n"], act: () => player.nextSolution() },
    { keys: ["p"], act: () => player.previousSolution() },
    { keys: ["+", "="], act: () => player.setGear(player.gear + 1) },
    { keys: ["-"], act: () => player.setGear(player.gear - 1) },
  ];
  for (const { button, act } of commands) {
    if (button) byId(button).addEventListener("click", act);
  }
  addEventListener("keydown", (event) => {
    const command = commands.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!command || belongsToBrowser(event)) return;
    event.preventDefault();
    command.act();
  });
  // After a click, Space should play and the arrows should step, whatever was clicked.
  addEventListener("click", ({ detail, target }) => {
    const control = /** @type {Element} */ (target).closest("button, input");
    if (detail > 0 && control instanceof HTMLElement) control.blur();
  });

  const [timeline, speed] = [inputById("timeline"), inputById("speed")];
  speed.max = String(SPEEDS.length - 1);
  timeline.addEventListener("input", () => player.goTo(timeline.valueAsNumber));
  speed.addEventListener("input", () => player.setGear(speed.valueAsNumber));
  onChoice("gallery", (position) => {
    player.goTo(Number(position));
    byId("board").scrollIntoView({ block: "nearest" });
  });
}

/**
 * Whether a key press is a shortcut, or works the control that has the focus.
 * @param {KeyboardEvent} event
 */
function belongsToBrowser({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  if (target instanceof HTMLButtonElement) return key === " ";
  return target instanceof HTMLInputElement && /^(Arrow|Home|End)/.test(key);
}

/** @param {Player} player */
export function drawControls({ search, position, playing, gear }) {
  inputById("timeline").max = String(search.length);
  setSlider("timeline", position, say("position", { step: position, steps: search.length }));
  setSlider("speed", gear, say("speed.value", { speed: SPEEDS[gear] }));
  setText("play-label", say(playing ? "pause" : "play"));
  byId("play").classList.toggle("playing", playing);
}

/** @type {(id: string, value: number, text: string) => void} */
function setSlider(id, value, text) {
  inputById(id).valueAsNumber = value;
  byId(id).setAttribute("aria-valuetext", text);
  setText(`${id}-text`, text);
}
