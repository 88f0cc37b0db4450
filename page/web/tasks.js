// Work that waits for an engine. While any is open, the page shows that it is busy.

import { setText } from "./dom.js";
import { say } from "./words.js";

let open = 0;

/** @param {() => unknown} task */
async function run(task) {
  document.body.toggleAttribute("data-busy", ++open > 0);
  try {
    await task();
  } catch (error) {
    setText("notice", say("failed", { cause: String(error) }));
    reportError(error);
  }
  document.body.toggleAttribute("data-busy", --open > 0);
}

let queue = Promise.resolve();

/**
 * Runs a user's command once the earlier ones are done, since it goes on from where they lead.
 * @param {() => unknown} command
 */
export function inTurn(command) {
  const earlier = queue;
  queue = run(() => earlier.then(command));
}

/**
 * Makes a function that runs `draw`. Calls that come while it runs make it run just once more.
 * @param {() => Promise<void>} draw
 */
export function latest(draw) {
  let [running, stale] = [false, false];
  return () => {
    stale = true;
    if (running) return;
    running = true;
    run(async () => {
      try {
        while (stale) {
          stale = false;
          await draw();
        }
      } finally {
        running = false;
      }
    });
  };
}
