// The library, in a worker of its own, so that long work never holds up the page.

import { DATA } from "./data.js";

/** @import { Answers } from "./answers.js" */

const SCRIPT = URL.createObjectURL(new Blob([DATA.worker], { type: "text/javascript" }));

/** The library refuses a request, and says why. */
export class Refusal extends Error {}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (answer: any) => void, reject: (error: Error) => void}[]} */
  #waiting = [];

  /**
   * @template {keyof Answers} Name
   * @param {Name} name
   * @param {object} request
   * @returns {Promise<Answers[Name]>}
   */
  ask(name, request) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ [name]: request });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {Error} reason What the open requests fail with. The next one starts afresh. */
  stop(reason) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start() {
    const worker = new Worker(SCRIPT);
    worker.postMessage(DATA.library);
    worker.onerror = ({ message }) => this.stop(new Error(message));
    worker.onmessage = ({ data }) => {
      if (data.crash) this.stop(new Error(data.crash));
      else if ("Err" in data) this.#waiting.shift()?.reject(new Refusal(data.Err));
      else this.#waiting.shift()?.resolve(data.Ok);
    };
    return worker;
  }
}
