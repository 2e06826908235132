import { Board } from "../board/board.js";
import { settings } from "../site/settings.js";

/**
 * A board that only shows, laid out as this viewer likes their own.
 * @param {HTMLElement} host
 * @param {string} label
 */
export function viewerBoard(host, label) {
  const board = new Board(host, { interactive: false, label });
  const configure = () => {
    const { leftHanded, stockAtBottom, speed } = settings.all();
    board.configure({ leftHanded, stockAtBottom, speed, dim: false });
  };
  settings.subscribe(configure);
  configure();
  return board;
}
