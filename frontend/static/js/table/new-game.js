/** The New game dialog: a random deal, one by number, or a kind that a feature has added. */

import { parseDealNumber } from "../rules/deals.js";
import { CLASSIC, PROFILES, STANDARD } from "../rules/profiles.js";
import { showFailure } from "../site/announce.js";
import { openDialog } from "../site/dialog.js";
import { el, fieldset } from "../site/dom.js";
import { onSubmit } from "../site/once.js";
import { settings } from "../site/settings.js";
import { gettext, pgettext } from "../words/i18n.js";

/** @import {DealKind} from "./table.js" */

/** @type {Record<string, string>} */
const RULES_HELP = {
  [STANDARD]: gettext(
    "Upward foundations start with one Ace of each suit, and alternate in colour.",
  ),
  [CLASSIC]: gettext("Two upward foundations are all red, and two all black, as in most books."),
};

/**
 * @param {import("./table.js").Table} table
 * @param {NonNullable<import("./table.js").TableOptions["onNewGame"]>} onNewGame
 */
export function openNewGame({ session, dealKinds, options }, onNewGame) {
  let { rules } = session.snapshot;
  const number = el("input", {
    "aria-label": gettext("Deal number"),
    "aria-describedby": "new-game-error",
    placeholder: "12345",
    inputmode: "numeric",
    autocomplete: "off",
    oninput: () => byNumber.control?.click(),
  });
  /** @type {DealKind[]} */
  const kinds = [
    ...dealKinds,
    { id: "random", label: gettext("A random deal"), pick: async () => null },
  ];
  /** @type {DealKind} */
  const typed = { label: gettext("By number"), pick: async () => parseDealNumber(number.value) };
  let kind = kinds.find(({ id }) => id === settings.get("dealKind")) ?? kinds[kinds.length - 1];
  const offeredFirst = kind;
  /** @param {DealKind} one */
  const offer = (one) => choice("deal", one.label, one === kind, () => (kind = one));
  const byNumber = offer(typed);

  const help = el("p", { class: "help" }, RULES_HELP[rules]);
  const profiles = Object.entries(PROFILES).map(([name, title]) =>
    choice("rules", title, name === rules, () => {
      rules = name;
      help.textContent = RULES_HELP[name];
    }),
  );
  const error = el("p", { class: "field-error", id: "new-game-error", role: "alert" });

  async function submit() {
    const deal = await kind.pick(rules);
    if (!dialog.element.open) return;
    if (kind.id && kind !== offeredFirst) settings.set("dealKind", kind.id);
    if (kind.id && rules !== settings.get("rules")) settings.set("rules", rules);
    await onNewGame({ deal, rules });
    dialog.close();
  }

  /** @param {unknown} failure */
  function onError(failure) {
    const blank = kind === typed && !number.value.trim();
    if (blank) error.textContent = gettext("Type a deal number, as in 12345.");
    else showFailure(failure, error);
    if (kind === typed) number.focus();
  }

  const unfinished = session.snapshot.status === "playing" && session.snapshot.moves > 0;
  const numbered = el("div", { class: "row" }, byNumber, number);
  const form = el(
    "form",
    { class: "stack new-game" },
    fieldset(gettext("Cards"), kinds.map(offer), numbered, error),
    fieldset(gettext("Rules"), el("div", { class: "row" }, profiles), help),
    unfinished && options.newGameNote && el("p", { class: "help" }, options.newGameNote),
    el("button", { class: "button primary", autofocus: true }, pgettext("verb", "Deal")),
  );
  onSubmit(form, submit, { place: error, onError });
  const dialog = openDialog({ title: gettext("New game"), body: form });
}

/** @param {string} name @param {string} label @param {boolean} checked @param {() => void} onchange */
function choice(name, label, checked, onchange) {
  const input = el("input", { type: "radio", name, checked, onchange });
  return el("label", { class: "check" }, input, label);
}
