/** The dialogs in which an organiser gives an answer, or does something about one person. */

import { api } from "../site/api.js";
import { confirmDialog, openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { isDeleted } from "../site/format.js";
import { button, onSubmit } from "../site/once.js";
import { gettext, pgettext } from "../words/i18n.js";
import { zoneNote } from "./words.js";

/** @import {Live} from "./live.js" */

/**
 * Opens a dialog with one field. It stays open, with the reason, until the server accepts the answer.
 * @param {object} question
 * @param {string} question.title It is also on the button.
 * @param {string} question.label
 * @param {import("../site/dom.js").Attributes} question.field
 * @param {string} question.help
 * @param {(answer: string) => Promise<unknown>} send
 */
export function askFor({ title, label, field, help }, send) {
  const usual = { id: "answer", required: true, autofocus: true };
  const input = el("input", { ...usual, "aria-describedby": "answer-help", ...field });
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

/** @param {Live} live @param {import("./types.js").Total} row */
export function playerButton(live, { player }) {
  if (player === live.viewer || isDeleted(player)) return false;
  const label = pgettext("from a race", "Remove");
  const spoken = gettext("Remove %(name)s", { name: player });
  return button(`remove-${player}`, label, () => remove(live, player), "small quiet", spoken);
}

/** @param {Live} live @param {string} player */
async function remove(live, player) {
  const question = {
    title: gettext("Remove %(name)s?", { name: player }),
    message: gettext(
      "Their results stop counting, and any game that they are playing ends. " +
        "They cannot join again unless you let them back in.",
    ),
    confirm: pgettext("from a race", "Remove"),
    danger: true,
  };
  if (await confirmDialog(question)) await live.ask("remove", { player });
}

/**
 * @param {Live} live
 * @param {import("./types.js").Result} row
 * @param {number} round
 * @param {() => unknown} onDone
 */
export function strikeButton(live, { player, void: reason }, round, onDone) {
  if (reason && reason !== "struck") return false;
  const struck = reason === null;
  const values = { name: player };
  const question = {
    title: gettext("Strike the result of %(name)s?", values),
    message: gettext(
      "It scores nothing in this round, and the others’ points are worked out again. " +
        "You can restore it.",
    ),
    confirm: pgettext("a result", "Strike"),
    danger: true,
  };
  async function toggle() {
    if (struck && !(await confirmDialog(question))) return;
    await live.ask("strike", { player, round, struck });
    await onDone();
  }
  const label = struck ? question.confirm : pgettext("a result", "Restore");
  const spoken = struck
    ? gettext("Strike the result of %(name)s", values)
    : gettext("Restore the result of %(name)s", values);
  return button(`strike-${round}-${player}`, label, toggle, "small quiet", spoken);
}

/** @param {Live} live */
export function showOrganisers(live) {
  const { organisers, club } = live.tournament;
  /** @param {string} player */
  async function dismiss(player) {
    dialog.close();
    const question = {
      title: gettext("Stop organising?"),
      message: gettext("Only another organiser can give you the role back."),
      danger: true,
    };
    if (player === live.viewer && !(await confirmDialog(question))) return;
    await live.ask("organisers", { player, organiser: false });
  }
  function add() {
    dialog.close();
    const question = {
      title: gettext("Add an organiser"),
      label: gettext("Their name on this site"),
      field: { type: "text", autocomplete: "off", spellcheck: "false" },
      help: gettext("They can do all that you can. A guest must keep their account first."),
    };
    return askFor(question, (player) => live.ask("organisers", { player }));
  }
  const mayDismiss = organisers.length > 1 && dismiss;
  const body = el(
    "div",
    { class: "stack" },
    nameList(organisers, gettext("Take the role away"), mayDismiss),
    club && el("p", { class: "help" }, gettext("The club’s organisers also organise it.")),
    button("add", gettext("Add an organiser"), add, "primary"),
  );
  const dialog = openDialog({ title: gettext("Organisers"), body });
}

/** @param {Live} live */
export async function showRemoved(live) {
  const { removed } = await api("GET", `/tournaments/${live.tournament.id}?limit=1`);
  /** @param {string} player */
  const readmit = (player) => live.ask("readmit", { player }).then(() => dialog.close());
  const body = removed.length
    ? nameList(removed, gettext("Let back in"), readmit)
    : gettext("Nobody has been removed.");
  const dialog = openDialog({ title: gettext("Removed players"), body });
}

/** @param {string[]} names @param {string} label @param {((name: string) => unknown) | false} act */
function nameList(names, label, act) {
  const items = names.map((name) => {
    const tool = act && button(name, label, () => act(name), "small");
    return el("li", null, el("div", { translate: "no" }, name), tool);
  });
  return el("ul", { class: "list race-list" }, items);
}
