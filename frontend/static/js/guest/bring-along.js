/** Offers to move the guest's game into the account, after signing up or in. */

import { showFailure } from "../site/announce.js";
import { api } from "../site/api.js";
import { openDialog } from "../site/dialog.js";
import { el, plainButton } from "../site/dom.js";
import { leaveFor, once } from "../site/once.js";
import { dealTitle } from "../site/past-days.js";
import { Slot } from "../site/slot.js";
import { gettext, ngettext } from "../words/i18n.js";
import { clockOf, givenIn, isUnderWay, saveSlot, sourceOf, wasPlayed } from "./save.js";

/** @import {Save} from "./save.js" */

/** The same game after more play is another import. @param {Save} save */
const importKey = ({ id, made, moves }) => `${id}-${made}-${moves.length}`;

export async function offerGuestGame() {
  const { value: save } = saveSlot().read();
  if (!save || save.moves.length === 0 || !(isUnderWay(save) || save.status === "won")) return;
  const declined = new Slot("rouge-noir.guest.declined", 1, ({ key }) => ({ key }));
  // A link may have led to a stranger's account.
  if (declined.read().value?.key !== importKey(save) && document.body.dataset.beganBy !== "link") {
    if (!(await ask(save))) declined.write({ key: importKey(save) });
  }
  // A player who said no can change their mind where their games are listed.
  if (location.pathname === "/games") remind(save);
}

/** @param {Save} save */
function remind(save) {
  const button = plainButton(gettext("Bring it along"), () => ask(save), "small");
  const text = gettext("%(deal)s: your game is saved only in this browser.", {
    deal: dealTitle(save.deal),
  });
  document.querySelector("main")?.prepend(el("p", { class: "notice row spread" }, text, button));
}

/** Resolves to false if the player leaves the game where it is. @param {Save} save */
async function ask(save) {
  const failure = el("p", { class: "notice error", role: "alert", hidden: true });
  const onclick = once(accept, { onError });
  const bring = plainButton(gettext("Bring it along"), onclick, "primary", { autofocus: true });
  const leave = plainButton(gettext("Leave it here"), () => dialog.close());
  const { status, made } = save;
  const deal = dealTitle(save.deal);
  const game =
    status === "won"
      ? ngettext(
          "%(deal)s: you won it in this browser, with %(count)s move.",
          "%(deal)s: you won it in this browser, with %(count)s moves.",
          made,
          { deal },
        )
      : ngettext(
          "%(deal)s: you began it in this browser, with %(count)s move.",
          "%(deal)s: you began it in this browser, with %(count)s moves.",
          made,
          { deal },
        );
  const prospect = gettext(
    "In your account it becomes an unranked practice game that you can open on any device.",
  );
  const body = el("div", { class: "stack" }, el("p", null, `${game} ${prospect}`), failure);
  const title = gettext("Bring your game along?");
  const dialog = openDialog({ title, body, buttons: [bring, leave] });

  async function accept() {
    const url = await importGame(save);
    dialog.close("imported");
    await leaveFor(url);
  }
  /** @param {unknown} error */
  function onError(error) {
    showFailure(error, failure);
    failure.append(" ", gettext("Your game is still saved in this browser."));
    failure.hidden = false;
  }
  // After a failure, closing the dialog means "later", not "no".
  return (await dialog.closed) === "imported" || !failure.hidden;
}

/**
 * The save is given up only once the server has the game. If the answer is lost on the way, the
 * key makes a second try return the same game.
 * @param {Save} offered
 * @returns {Promise<string>} the game's address
 */
async function importGame(offered) {
  const slot = saveSlot();
  const { value } = slot.read();
  const save = value?.id === offered.id ? value : offered;
  const { deal, rules, moves, aids } = save;
  const { seconds } = clockOf(save);
  const source = sourceOf(save);
  // Undo may have gone back past the moves that it was given.
  const given = wasPlayed(save) ? Math.min(givenIn(save), moves.length - 1) : moves.length;
  const began = source === "here" ? {} : { source, given };
  const request = { deal, rules, moves, seconds, aids, ...began, import_key: importKey(save) };
  const { url } = await api("POST", "/games", request);
  const { value: now } = slot.read();
  if (now && importKey(now) === importKey(save)) slot.write({ ...now, status: "imported" });
  return url;
}
