// Stands in for a browser: storage that can fill up or be blocked, and tabs that share it.
import { Keeper } from "../../../frontend/static/js/guest/keeper.js";
import { newSave } from "../../../frontend/static/js/guest/save.js";

export function freshStorage() {
  const items = new Map();
  const storage = {
    items,
    state: "working",
    getItem(key) {
      if (storage.state === "blocked") throw new DOMException("No.", "SecurityError");
      return items.get(key) ?? null;
    },
    setItem(key, text) {
      storage.getItem(key);
      if (storage.state === "full") throw new DOMException("No.", "QuotaExceededError");
      items.set(key, text);
    },
  };
  globalThis.localStorage = storage;
  return storage;
}

/** Resumes any saved game, and otherwise deals number 1. */
export function openTab() {
  const tab = { told: [], problem: null };
  const page = {
    show: (session) => Object.assign(tab, { session }),
    tell: (message) => tab.told.push(message),
    showSaved: (problem) => Object.assign(tab, { problem }),
  };
  tab.keeper = new Keeper(page, newSave({ deal: "1" }), () => true);
  tab.keeper.open();
  tab.play = (moves) => {
    for (const move of moves.split(" ")) tab.session.play(move);
    return tab;
  };
  return tab;
}
