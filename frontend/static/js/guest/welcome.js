/** The pointer to the goal and the lesson, shown until a player has no more need of it. */

import { Slot } from "../site/slot.js";

/** A player who has come this far knows the game. */
const ENOUGH_MOVES = 20;

const welcomed = new Slot("rouge-noir.guest.welcomed", 1, () => ({}));

export const markWelcomed = () => welcomed.write({});

/** @param {HTMLElement} note @param {import("./save.js").Save} save */
export function showWelcome(note, save) {
  if (save.made >= ENOUGH_MOVES) markWelcomed();
  note.hidden = welcomed.read().value !== null;
  note.querySelector("button")?.addEventListener("click", () => {
    note.hidden = true;
    markWelcomed();
    document.querySelector("main")?.focus();
  });
}
