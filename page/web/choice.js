// One of a few values: a row of buttons or, where a `folding` one would not fit, a menu.

import { byId, setMarkup, valueAt } from "./dom.js";
import { say } from "./words.js";

export class Choice {
  #chosen = "";

  /**
   * @param {string} id
   * @param {(value: string) => void} choose It is not called for the value that is already chosen.
   */
  constructor(id, choose) {
    this.root = byId(id);
    this.root.innerHTML = `<div role="group"></div><select autocomplete="off"></select>`;
    this.buttons = this.root.children[0];
    this.menu = /** @type {HTMLSelectElement} */ (this.root.children[1]);
    this.menu.addEventListener("change", () => choose(this.menu.value));
    this.buttons.addEventListener("click", (event) => {
      const value = valueAt(event);
      if (value && value !== this.#chosen) choose(value);
    });
  }

  /**
   * @param {string[]} values
   * @param {string} chosen
   * @param {(value: string) => string} name
   * @param {(value: string) => string} nameInMenu
   */
  show(values, chosen, name, nameInMenu = name) {
    this.#chosen = chosen;
    const buttons = values.map((value) => `<button data-value="${value}">${name(value)}</button>`);
    const options = values.map((value) => `<option value="${value}">${nameInMenu(value)}</option>`);
    setMarkup(this.buttons, buttons.join(""));
    setMarkup(this.menu, options.join(""));
    for (const part of this.root.children) {
      part.setAttribute("aria-label", say(this.root.dataset.name ?? ""));
    }
    for (const button of this.buttons.children) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-value") === chosen));
    }
    this.menu.value = chosen;
  }
}
