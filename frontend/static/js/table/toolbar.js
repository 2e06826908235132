/** The table's actions: the commonest as buttons, the rest in a menu, and their shortcuts. */

import { isSpokenFor, keyOf } from "../board/keyboard.js";
import { openDialog } from "../site/dialog.js";
import { el, icon } from "../site/dom.js";
import { once } from "../site/once.js";
import { settings } from "../site/settings.js";
import { gettext } from "../words/i18n.js";

/** @import {Snapshot} from "./session.js" */

/**
 * @typedef {object} Action
 * @property {string} [id]
 * @property {string} label
 * @property {string} [short] The label in the toolbar, if the whole one is too long for it.
 * @property {() => unknown} run If it throws or rejects, the player is told why.
 * @property {string} [icon] An SVG path on a grid of 24, drawn as a line.
 * @property {string} [key] A one-key shortcut, in lower case.
 * @property {boolean | "wide"} [toolbar] Has a button: always, or only where there is room.
 * @property {number} [order] Lower comes first in the menu. Below 0 it decides this game, and is
 *   large; above 0 it is seldom needed, and small. 0 by default.
 * @property {boolean} [keyOnly] Left out of the menu.
 * @property {boolean} [forKeyboard] Left out of the menu on a touch screen, unless a key opened it.
 * @property {(snapshot: Snapshot) => boolean} [enabled]
 * @property {(snapshot: Snapshot) => string} [whyNot] Said if it is tried while not enabled.
 */

const MENU_ICON = "M4 6h16M4 12h16M4 18h16";

/** An action's group goes by the sign of its order. */
const GROUPS = [
  { name: "first", look: "button" },
  { name: "usual", look: "button quiet" },
  { name: "seldom", look: "button quiet small" },
];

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
    const run = () => this.#openMenu();
    this.#menuButton = this.#button({ id: "menu", label: gettext("Menu"), icon: MENU_ICON, run });
    this.#menuButton.setAttribute("aria-haspopup", "dialog");
    this.element.append(this.#menuButton);
    table.watch(() => this.#refresh());
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: table.signal });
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
    if (!this.isEnabled(action)) {
      const reason = action.whyNot?.(table.session.snapshot);
      return reason ? table.refuse(reason) : undefined;
    }
    await once(() => action.run(), { key: action, onError: (error) => table.fail(error) })();
  }

  /** @param {Action} action */
  isEnabled(action) {
    return action.enabled?.(this.#table.session.snapshot) ?? true;
  }

  // Not `disabled`, which would drop the keyboard's focus and could give no reason.
  #refresh() {
    for (const [action, button] of this.#actions) {
      button?.setAttribute("aria-disabled", String(!this.isEnabled(action)));
    }
  }

  /** @param {Action} action */
  #button(action) {
    const { id, label, key, toolbar } = action;
    return el(
      "button",
      {
        class: toolbar === "wide" ? "bar middle table-tool wide-only" : "bar middle table-tool",
        "data-action": id,
        "aria-keyshortcuts": key?.toUpperCase(),
        title: key ? `${label} (${key.toUpperCase()})` : label,
        onclick: () => this.run(action),
      },
      action.icon && icon(action.icon),
      el("span", null, action.short ?? label),
    );
  }

  /** Runs a shortcut, unless the player is typing or answering a dialog. @param {KeyboardEvent} event */
  #onKey(event) {
    const action = !isSpokenFor(event) && !event.altKey && this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A held key may run back through the moves, but must not deal the whole stock.
    if (!event.repeat || action.id === "undo" || action.id === "redo") this.run(action);
  }

  /** @param {KeyboardEvent} event */
  #actionFor(event) {
    const letter = keyOf(event);
    if (!event.ctrlKey && !event.metaKey) {
      return settings.get("shortcuts") && this.actions.find(({ key }) => key === letter);
    }
    if (letter === "z") return this.find(event.shiftKey ? "redo" : "undo");
    return letter === "y" && this.find("redo");
  }

  /** The menu has what decides this game, then what goes with it, then what is seldom needed. */
  async #openMenu() {
    const byTouch =
      matchMedia("(pointer: coarse)").matches && !this.#menuButton.matches(":focus-visible");
    const listed = this.actions
      .filter((action) => !(byTouch && action.forKeyboard))
      .filter((action) => action.toolbar !== true && !action.keyOnly && this.isEnabled(action))
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
    const groups = GROUPS.map(({ name, look }, place) => {
      const items = listed.flatMap(({ label, key, order = 0 }, index) => {
        if (Math.sign(order) !== place - 1) return [];
        const onclick = () => dialog.close(String(index));
        const shortcut = key && el("kbd", { "aria-hidden": true }, key.toUpperCase());
        return el("button", { class: look, autofocus: index === 0, onclick }, label, shortcut);
      });
      return items.length > 0 && el("div", { class: `table-menu-${name}` }, items);
    });
    const body = el("div", { class: "stack tight table-menu" }, groups, siteLinks());
    const dialog = openDialog({ title: this.#table.title, body });
    const chosen = await dialog.closed;
    if (chosen !== null) this.run(listed[Number(chosen)]);
  }
}

/** A phone on its side gives the site's header to the cards, so the way out is here. */
function siteLinks() {
  const header = document.querySelector(".site-header");
  if (!header || header.clientHeight > 0) return null;
  const links = header.querySelectorAll("nav a, a.header-tool, .menu-items a[href='/account']");
  return el(
    "nav",
    { class: "row spread small table-menu-site", "aria-label": gettext("Site") },
    el("a", { href: "/", translate: "no" }, header.querySelector(".brand span")?.textContent),
    [...links].map((link) =>
      el("a", { href: link.getAttribute("href") }, link.textContent?.trim()),
    ),
  );
}
