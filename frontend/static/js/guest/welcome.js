/** The pointer to the goal and the lesson, shown until a player has no more need of it. */

import { Slot } from "../site/slot.js";

/** A player who has come this far has found how to play, and wants the room for the cards. */
const ENOUGH_MOVES = 5;

const welcomed = new Slot("rouge-noir.guest.welcomed", 1, () => ({}));

export const markWelcomed = () => welcomed.write({});

/**
 * It lies under the board, so that no card moves when it goes.
 * @param {HTMLTemplateElement} template
 * @param {import("../table/table.js").Table} table
 */
export function showWelcome(template, table) {
  if (welcomed.read().value !== null) return;
  const note = /** @type {HTMLElement} */ (
    document.importNode(template.content, true).firstElementChild
  );
  function dismiss() {
    unwatch();
    note.remove();
    markWelcomed();
  }
  const review = () => table.session.snapshot.moves >= ENOUGH_MOVES && dismiss();
  const unwatch = table.watch(review);
  note.querySelector("button")?.addEventListener("click", () => {
    dismiss();
    table.board.focus();
  });
  table.addNote(note);
  review();
}
