/** What the table volunteers: a winning finish, or the proved news that play has run out. */

import { findFinish, isDeadEnd, isStuck } from "../rules/advice.js";
import { DECK_SIZE } from "../rules/cards.js";
import { gettext } from "../words/i18n.js";
import { isPlayable } from "./session.js";

/** @import {Table} from "./table.js" */

/** The searches wait for the cards to land, and are skipped while moves come quickly. */
const SETTLE_MS = 250;

/** @param {Table} table */
export function makeOffers(table) {
  const say = table.speaker();
  let hasOffer = false;
  let timer = 0;

  function review() {
    const offer = offerFor(table);
    hasOffer = offer !== null;
    say(offer && { ...offer, lasting: true });
  }

  /** @param {boolean} turnedBack What was proved of a later position may not hold of this one. */
  function schedule(turnedBack) {
    clearTimeout(timer);
    if (!isPlayable(table.session.snapshot) || (hasOffer && turnedBack)) review();
    else timer = setTimeout(review, SETTLE_MS);
  }

  table.watch((event) => schedule("cause" in event && ["undo", "sync"].includes(event.cause)));
  table.signal.addEventListener("abort", () => clearTimeout(timer));
  schedule(false);
}

/**
 * @param {Table} table
 * @returns {import("./table.js").Message | null}
 */
function offerFor(table) {
  const { snapshot } = table.session;
  const { view, rules, cardsHome } = snapshot;
  if (!view || !isPlayable(snapshot) || view.stock > 0 || cardsHome === DECK_SIZE) return null;
  if (findFinish(view, rules)) {
    const buttons = [{ label: gettext("Finish the game"), run: () => finish(table) }];
    return { text: gettext("Every card is face up, and all can go home."), buttons };
  }
  if (!isDeadEnd(view, rules)) return null;
  const text = isStuck(view, rules)
    ? gettext("No moves left.")
    : gettext("No move can turn a card or send one home.");
  // Undo leads, since an earlier position may still have a way on.
  const buttons = ["undo", "new", "resign"]
    .flatMap((id) => table.toolbar.find(id) ?? [])
    .filter((action) => table.toolbar.isEnabled(action))
    .map((action) => ({ label: action.label, run: () => table.toolbar.run(action) }));
  return { text, buttons };
}

/** Search afresh, since the player may have moved since the offer. @param {Table} table */
function finish(table) {
  const { view, rules } = table.session.snapshot;
  const moves = view && findFinish(view, rules);
  if (moves) table.stage.finish(moves);
  else if (!table.stage.finishing) table.refuse(gettext("No finish was found from here."));
}
