import { gettext } from "../words/i18n.js";
import { el, plainButton } from "./dom.js";

const GHOST_CLICK_MS = 500;
let opened = 0;

/**
 * Opens a modal dialog. `closed` resolves to the value given to `close`, or to null if the
 * dialog was dismissed. Focus then returns to where it was.
 * @param {object} options
 * @param {string} options.title
 * @param {import("./dom.js").Child | import("./dom.js").Child[]} options.body
 * @param {HTMLElement[]} [options.buttons] They stand below the body.
 * @param {boolean} [options.wide]
 */
export function openDialog({ title, body, buttons = [], wide = false }) {
  const id = `dialog-${++opened}`;
  const isText = typeof body === "string";
  /** @type {(value?: string) => void} */
  const close = (value = "") => element.close(value);
  const content = el("div", { class: "dialog-body", id: `${id}-body` }, body);
  /** @type {HTMLDialogElement} */
  const element = el(
    "dialog",
    {
      class: wide ? "dialog wide" : "dialog",
      "aria-labelledby": id,
      "aria-describedby": isText ? content.id : null,
    },
    el("div", { class: "bar spread dialog-head" }, el("h2", { id }, title), closeButton(close)),
    content,
    buttons.length > 0 && el("div", { class: "dialog-actions row" }, buttons),
  );
  /** @type {Promise<string | null>} */
  const closed = new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue || null);
    });
  });
  watchPointer(element);
  document.body.append(element);
  element.showModal();
  // Long text must be scrollable by keyboard.
  if (content.scrollHeight > content.clientHeight) content.tabIndex = 0;
  return { element, close, closed };
}

/** @param {() => void} close */
export const closeButton = (close, label = gettext("Close"), look = "quiet") =>
  plainButton("×", () => close(), look, { "aria-label": label });

/**
 * Asks a yes-or-no question. With `danger`, Enter gives the safe answer.
 * @param {{title: string, message: string, confirm?: string, cancel?: string, danger?: boolean}} options
 */
export async function confirmDialog({
  title,
  message,
  confirm = gettext("OK"),
  cancel = gettext("Cancel"),
  danger = false,
}) {
  const buttons = [
    plainButton(cancel, () => close(), "", { autofocus: danger }),
    plainButton(confirm, () => close("yes"), danger ? "danger" : "primary", { autofocus: !danger }),
  ];
  const { close, closed } = openDialog({ title, body: message, buttons });
  return (await closed) === "yes";
}

/**
 * Closes the dialog on a click that both starts and ends outside it. A tap that opens a dialog
 * goes on to click whatever is now under the finger, so that click is dropped, and the second
 * half of a double tap does not close it.
 * @param {HTMLDialogElement} dialog
 */
function watchPointer(dialog) {
  const openedAt = performance.now();
  /** @type {EventTarget | null} */
  let pressed = null;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const isEarly = event.timeStamp - openedAt < GHOST_CLICK_MS;
    if (!pressed && event.detail > 0 && isEarly) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target === dialog && pressed === dialog && !isEarly) {
      dialog.close("");
    }
  };
  dialog.addEventListener("click", onClick, { capture: true });
}
