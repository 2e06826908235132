import { isSpokenFor, keyOf } from "../board/key-names.js";
import { settings } from "../site/settings.js";

/**
 * Run the table's actions from the keyboard, unless the player is typing or answering a dialog.
 * @param {import("./table.js").Table} table
 */
export function listenForShortcuts({ toolbar, signal }) {
  /** @param {KeyboardEvent} event */
  function actionFor(event) {
    const { ctrlKey, metaKey, shiftKey, altKey } = event;
    const letter = keyOf(event);
    if (altKey) return undefined;
    if (ctrlKey || metaKey) {
      if (letter === "z") return toolbar.find(shiftKey ? "redo" : "undo");
      return letter === "y" ? toolbar.find("redo") : undefined;
    }
    if (!settings.get("shortcuts")) return undefined;
    return toolbar.actions.find((action) => action.key === letter);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (isSpokenFor(event)) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A held key may run back through the moves, but must not deal the whole stock.
    if (!event.repeat || action.id === "undo" || action.id === "redo") toolbar.run(action);
  }

  document.addEventListener("keydown", onKey, { signal });
}
