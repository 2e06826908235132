/** Draws the guide's pictures with the table's own cards and board. */

import { drawCard } from "../board/art/face.js";
import { Board } from "../board/board.js";
import { deal } from "../rules/position.js";
import { sceneOf } from "../rules/scene.js";
import { find } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

for (const pile of document.querySelectorAll("[data-cards]")) {
  const codes = pile.getAttribute("data-cards")?.split(" ") ?? [];
  pile.replaceChildren(...codes.map((code) => drawCard(code === "--" ? null : code)));
}

const { view, rules } = deal("1");
const host = find(".guide-board");
const board = new Board(host, { interactive: false, label: gettext("The start of deal 1") });
board.configure({
  speed: 0,
  leftHanded: false,
  stockAtBottom: false,
  largePrint: false,
  dim: false,
});
board.show(sceneOf(view, rules));
