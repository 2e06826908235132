import { Board } from "../board/board.js";
import { settings } from "../site/settings.js";

/**
 * A board that only shows, laid out as this viewer likes their own.
 * @param {HTMLElement} host
 * @param {string} label
 * @param {{numbered?: boolean}} [options] Columns are numbered where a caption names them.
 */
export function viewerBoard(host, label, { numbered = false } = {}) {
  const board = new Board(host, { interactive: false, label });
  const configure = () => {
    const { leftHanded, stockAtBottom, speed, deck } = settings.all();
    board.configure({
      leftHanded,
      stockAtBottom,
      speed,
      dim: false,
      largePrint: deck === "large",
      numbered,
    });
  };
  settings.subscribe(configure);
  configure();
  return board;
}
