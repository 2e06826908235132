/** The table's actions: the commonest as buttons, and the rest in a menu. */

import { el, svg } from "../site/dom.js";
import { once } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { chooseFromMenu } from "./menu.js";

/**
 * @typedef {import("./session.js").Snapshot} Snapshot
 * @typedef {object} Action
 * @property {string} [id]
 * @property {string} label
 * @property {() => unknown} run If it throws or rejects, the player is told why.
 * @property {string} [icon] An SVG path on a grid of 24, drawn as a line.
 * @property {string} [key] A one-key shortcut, in lower case.
 * @property {boolean | "wide"} [toolbar] Has a button: always, or only where there is room.
 * @property {number} [order] Lower comes first in the menu. Below 0 it decides this game, and is
 *   large; above 0 it is seldom needed, and small. 0 by default.
 * @property {boolean} [keyOnly] Left out of the menu.
 * @property {(snapshot: Snapshot) => boolean} [enabled]
 * @property {(snapshot: Snapshot) => string} [whyNot] Said if it is tried while not enabled.
 */

const MENU_ICON = "M4 6h16M4 12h16M4 18h16";

export class Toolbar {
  element = el("div", {
    class: "table-toolbar",
    role: "group",
    "aria-label": gettext("Game controls"),
  });
  /** Each action, with its button if it has one. @type {Map<Action, HTMLElement | null>} */
  #actions = new Map();
  #table;
  #menuButton;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const menu = {
      id: "menu",
      label: gettext("Menu"),
      icon: MENU_ICON,
      run: () => this.#openMenu(),
    };
    this.#menuButton = this.#button(menu);
    this.#menuButton.setAttribute("aria-haspopup", "dialog");
    this.element.append(this.#menuButton);
    table.watch(() => this.#refresh());
  }

  get actions() {
    return [...this.#actions.keys()];
  }

  /** @param {Action} action */
  add(action) {
    const button = action.toolbar ? this.#button(action) : null;
    // Undo and Redo come last, which on a phone keeps them from the corner of the Back button.
    const undo = action.id !== "redo" && this.element.querySelector('[data-action="undo"]');
    if (button) (undo || this.#menuButton).before(button);
    this.#actions.set(action, button);
    this.#refresh();
    return () => {
      button?.remove();
      this.#actions.delete(action);
    };
  }

  /** @param {string} id */
  find(id) {
    return this.actions.find((action) => action.id === id);
  }

  /** @param {Action | undefined} action */
  async run(action) {
    if (!action) return;
    const table = this.#table;
    if (!this.#isEnabled(action)) {
      const reason = action.whyNot?.(table.session.snapshot);
      return reason ? table.refuse(reason) : undefined;
    }
    await once(() => action.run(), { key: action, onError: (error) => table.fail(error) })();
  }

  /** @param {Action} action */
  #isEnabled(action) {
    return action.enabled?.(this.#table.session.snapshot) ?? true;
  }

  // Not `disabled`, which would drop the keyboard's focus and could give no reason.
  #refresh() {
    for (const [action, button] of this.#actions) {
      button?.setAttribute("aria-disabled", String(!this.#isEnabled(action)));
    }
  }

  /** @param {Action} action */
  #button(action) {
    const { id, label, icon, key, toolbar } = action;
    return el(
      "button",
      {
        class: toolbar === "wide" ? "table-tool wide-only" : "table-tool",
        "data-action": id,
        "aria-keyshortcuts": key?.toUpperCase(),
        title: key ? `${label} (${key.toUpperCase()})` : label,
        onclick: () => this.run(action),
      },
      icon &&
        svg(
          "svg",
          { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
          svg("path", { d: icon }),
        ),
      el("span", null, label),
    );
  }

  async #openMenu() {
    const listed = this.actions.filter(
      (action) => action.toolbar !== true && !action.keyOnly && this.#isEnabled(action),
    );
    const chosen = await chooseFromMenu(this.#table.title, listed);
    if (chosen) this.run(chosen);
  }
}
