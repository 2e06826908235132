/** A dialog with one field. It stays open, with the reason, until the server accepts the answer. */

import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { onSubmit } from "../site/once.js";
import { gettext } from "../words/i18n.js";

/**
 * @param {object} question
 * @param {string} question.title It is also on the button.
 * @param {string} question.label
 * @param {import("../site/dom.js").Attributes} question.field
 * @param {string} question.help
 * @param {(answer: string) => Promise<unknown>} send
 */
export function askFor({ title, label, field, help }, send) {
  const usual = {
    id: "answer",
    required: true,
    autofocus: true,
    "aria-describedby": "answer-help",
  };
  const input = el("input", { ...usual, ...field });
  const failure = el("p", { class: "field-error", role: "alert" });
  const content = [
    el("label", { for: input.id }, label),
    input,
    el("p", { class: "help", id: "answer-help" }, help),
    failure,
  ];
  const button = el("button", { class: "button primary" }, title);
  const body = el("form", { class: "stack" }, el("div", { class: "field" }, content), button);
  onSubmit(body, () => send(input.value).then(() => dialog.close()), { place: failure });
  const dialog = openDialog({ title, body });
  return dialog.closed;
}

/**
 * @param {string} title
 * @param {string} label
 * @param {number} suggested Unix time, in milliseconds.
 * @param {(moment: string) => Promise<unknown>} send
 */
export function askForMoment(title, label, suggested, send) {
  const local = new Date(suggested - 60_000 * new Date(suggested).getTimezoneOffset());
  const field = { type: "datetime-local", value: local.toISOString().slice(0, 16) };
  return askFor({ title, label, field, help: zoneNote() }, (answer) =>
    send(new Date(answer).toISOString()),
  );
}

export const readerZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function zoneNote() {
  return gettext("In your time zone, %(zone)s. Each player sees it in theirs.", {
    zone: readerZone().replaceAll("_", " "),
  });
}
