// The buttons, sliders and keys that steer the player.

import { byId, inputById, onClick, setText } from "../dom.js";
import { settings } from "../settings.js";
import { inTurn } from "../tasks.js";
import { say } from "../words.js";
import { SPEEDS } from "./player.js";

/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function connectControls(player) {
  /** @type {{button?: string, keys: string[], act: () => unknown}[]} */
  const commands = [
    { button: "play", keys: [" "], act: () => player.toggle() },
    { button: "back", keys: ["arrowleft"], act: () => player.move(-1) },
    { button: "forward", keys: ["arrowright"], act: () => player.move(1) },
    { button: "first", keys: ["home"], act: () => player.goTo(0) },
    { button: "last", keys: ["end"], act: () => player.goTo(Infinity) },
    { button: "next-solution", keys: ["n"], act: () => player.jump("next_solution") },
    { keys: ["p"], act: () => player.jump("previous_solution") },
    { keys: ["+", "="], act: () => player.setGear(player.gear + 1) },
    { keys: ["-"], act: () => player.setGear(player.gear - 1) },
  ];
  for (const { button, act } of commands) {
    if (button) onClick(button, () => inTurn(act));
  }
  addEventListener("keydown", (event) => {
    const command = commands.find(({ keys }) => keys.includes(event.key.toLowerCase()));
    if (!command || settings.mode !== "watch" || isTaken(event)) return;
    event.preventDefault();
    inTurn(command.act);
  });

  const [timeline, speed] = [inputById("timeline"), inputById("speed")];
  speed.max = String(SPEEDS.length - 1);
  timeline.addEventListener("input", () => player.goTo(timeline.valueAsNumber));
  speed.addEventListener("input", () => player.setGear(speed.valueAsNumber));
}

/**
 * Whether a key press is a browser's shortcut, or works the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isTaken({ key, target, ctrlKey, metaKey, altKey, defaultPrevented }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented) return true;
  // A choice that is made has no use for Space.
  if (target instanceof HTMLButtonElement) {
    return key === " " && target.getAttribute("aria-pressed") !== "true";
  }
  return target instanceof HTMLInputElement && /^(Arrow|Home|End)/.test(key);
}

/** @param {Player} player */
export function drawControls({ length, playing, gear }) {
  const { step } = settings;
  const position =
    length === undefined ? say("measuring") : say("position", { step, steps: length });
  inputById("timeline").max = String(length ?? 0);
  setSlider("timeline", step, position);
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
