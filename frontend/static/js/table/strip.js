/** Messages under the board. They take room of their own, so that none covers a card. */

import { el } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {({label: string, run: () => unknown} | {label: string, href: string})[]} [buttons]
 *   Pressing one takes the message down, unless `lasting`.
 * @property {boolean} [lasting]
 * @property {boolean} [sticky] The player cannot dismiss it.
 */

export class Strip {
  element = el("div", { class: "table-strip", "aria-live": "polite" });

  /**
   * Only the newest message shows, and any sticky one; an older one comes back when it goes.
   * @param {Message} message
   * @param {() => void} refocus Where the keyboard goes if it was in the message.
   */
  say({ text, buttons = [], lasting = false, sticky = false }, refocus) {
    function dismiss() {
      const hadFocus = note.contains(document.activeElement);
      note.remove();
      if (hadFocus) refocus();
    }
    const controls = buttons.map((button, index) => {
      const look = index === 0 ? "button small primary" : "button small";
      if ("href" in button) return el("a", { class: look, href: button.href }, button.label);
      const onclick = () => {
        if (!lasting) dismiss();
        button.run();
      };
      return el("button", { class: look, onclick }, button.label);
    });
    const close = {
      class: "button small quiet",
      "aria-label": gettext("Dismiss"),
      onclick: dismiss,
    };
    const note = el(
      "div",
      { class: sticky ? "table-note sticky" : "table-note" },
      el("p", null, text),
      el("div", { class: "row" }, controls, !sticky && el("button", close, "×")),
    );
    this.element.append(note);
    return dismiss;
  }
}
