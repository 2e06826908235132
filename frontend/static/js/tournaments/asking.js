/** A dialog with one field. It stays open, with the reason, until the server accepts the answer. */

import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { once } from "../site/once.js";
import { showFailure } from "../site/show-failure.js";
import { gettext } from "../words/i18n.js";

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.label
 * @param {import("../site/dom.js").Attributes} question.field
 * @param {string} question.help
 * @param {string} question.submit
 * @param {(answer: string) => Promise<unknown>} send
 */
export function askFor({ title, label, field, help, submit }, send) {
  const usual = {
    id: "answer",
    required: true,
    autofocus: true,
    "aria-describedby": "answer-help",
  };
  const input = el("input", { ...usual, ...field });
  const failure = el("p", { class: "field-error", role: "alert" });
  const onsubmit = once(
    async (event) => {
      event.preventDefault();
      await send(input.value);
      dialog.close();
    },
    { onError: (error) => showFailure(error, failure) },
  );
  const body = el(
    "form",
    { class: "stack", onsubmit },
    el(
      "div",
      { class: "field" },
      el("label", { for: input.id }, label),
      input,
      el("p", { class: "help", id: "answer-help" }, help),
      failure,
    ),
    el("button", { class: "button primary" }, submit),
  );
  const dialog = openDialog({ title, body });
  return dialog.closed;
}

/**
 * @param {{title: string, label: string, submit: string}} question
 * @param {number} suggested Unix time, in milliseconds.
 * @param {(moment: string) => Promise<unknown>} send
 */
export function askForMoment(question, suggested, send) {
  const field = { type: "datetime-local", value: fieldValue(suggested) };
  return askFor({ ...question, field, help: zoneNote() }, (answer) =>
    send(new Date(answer).toISOString()),
  );
}

export const readerZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function zoneNote() {
  return gettext("In your time zone, %(zone)s. Each player sees it in theirs.", {
    zone: readerZone().replaceAll("_", " "),
  });
}

/** A moment as a `datetime-local` field holds it. @param {number} moment */
export function fieldValue(moment) {
  const local = moment - 60_000 * new Date(moment).getTimezoneOffset();
  return new Date(local).toISOString().slice(0, 16);
}
