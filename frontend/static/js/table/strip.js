/** Messages under the board. They take room of their own, so that none covers a card. */

import { closeButton } from "../site/dialog.js";
import { el, plainButton } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {({label: string, run: () => unknown} | {label: string, href: string})[]} [buttons]
 *   Pressing one takes the message down, unless `lasting`.
 * @property {boolean} [lasting]
 * @property {boolean} [sticky] The player cannot dismiss it.
 */

/**
 * Only the newest message shows, and any sticky one; an older one comes back when it goes.
 * @param {HTMLElement} strip
 * @param {Message} message
 * @param {() => void} refocus Where the keyboard goes if it was in the message.
 */
export function showMessage(strip, { text, buttons = [], lasting, sticky }, refocus) {
  function dismiss() {
    const hadFocus = note.contains(document.activeElement);
    note.remove();
    if (hadFocus) refocus();
  }
  const controls = buttons.map((button, index) => {
    const look = index === 0 ? "small primary" : "small";
    if ("href" in button)
      return el("a", { class: `button ${look}`, href: button.href }, button.label);
    const press = () => {
      if (!lasting) dismiss();
      button.run();
    };
    return plainButton(button.label, press, look);
  });
  const close = !sticky && closeButton(dismiss, gettext("Dismiss"), "small quiet");
  const content = [el("p", null, text), el("div", { class: "row" }, controls, close)];
  const note = el("div", { class: sticky ? "table-note sticky" : "table-note" }, content);
  strip.append(note);
  return dismiss;
}
