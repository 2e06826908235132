/** The guest's one saved game, reached from outside its table. */

import { GameStore } from "../guest/game-store.js";
import { isUnderWay, newSave, questionBeforeEnding } from "../guest/save.js";
import { confirmDialog } from "../site/dialog.js";
import { PlayerError } from "../site/failures.js";
import { leaveFor } from "../site/once.js";
import { gettext } from "../words/i18n.js";

/** @import {Save} from "../guest/save.js" */

const NOT_STORED = gettext(
  "This browser could not save the game, so it cannot be put on the table.",
);

/** @param {(problem: unknown) => void} [showSaved] */
function openStore(showSaved = () => {}) {
  return new GameStore({ show() {}, tell() {}, showSaved }, newSave(), () => true);
}

/** A review of the deal in play is help from the solver. @param {{deal: string | null, rules: string}} game */
export function noteReview({ deal, rules }) {
  const { session } = openStore();
  if (session.save.deal === deal && session.save.rules === rules) session.noteAid("solver");
  session.close();
}

/**
 * Go to the table with this game on it, asking first if that ends another.
 * @param {Pick<Save, "deal" | "rules" | "deck" | "moves" | "aids" | "imported" | "kept">} game
 */
export async function playAsGuest({ deal, rules, deck, moves, aids, imported, kept }) {
  let stored = true;
  const store = openStore((problem) => {
    stored = !problem;
  });
  const { save } = store.session;
  const why = gettext("This browser keeps one game at a time, so that game ends as it stands.");
  const question = questionBeforeEnding(save, why, gettext("End it and go on"));
  if (isUnderWay(save) && !(await confirmDialog(question))) return;
  const fresh = newSave({ deal, rules, deck });
  store.start({ ...fresh, moves, made: moves.length, aids, imported, kept });
  if (!stored) throw new PlayerError(NOT_STORED);
  await leaveFor("/play");
}
