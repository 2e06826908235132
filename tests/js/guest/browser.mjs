// Stands in for a guest's tabs, which share the browser's storage.
import { GameStore } from "../../../frontend/static/js/guest/game-store.js";
import { newSave } from "../../../frontend/static/js/guest/save.js";

/** Resumes any saved game, and otherwise deals number 1. */
export function openTab() {
  const tab = { told: [], problem: null };
  const page = {
    show: (session) => Object.assign(tab, { session }),
    tell: (message) => tab.told.push(message),
    showSaved: (problem) => Object.assign(tab, { problem }),
  };
  tab.store = new GameStore(page, newSave({ deal: "1" }), () => true);
  tab.store.open();
  tab.play = (moves) => {
    for (const move of moves.split(" ")) tab.session.play(move);
    return tab;
  };
  return tab;
}
