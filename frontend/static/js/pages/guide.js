/** The Learn page: the player's progress, and pictures drawn with the table's own cards and board. */

import { drawCard } from "../board/art/face.js";
import { Board } from "../board/board.js";
import { lessonsDone } from "../guide/progress.js";
import { recordOf } from "../puzzles/panel.js";
import { browserTries, totalsOf } from "../puzzles/referees.js";
import { deal } from "../rules/position.js";
import { sceneOf } from "../rules/scene.js";
import { byId, find, pageData } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

/** Back can restore this page as it was before a lesson, so it is drawn at every showing. */
function showProgress() {
  const done = lessonsDone();
  const items = [...document.querySelectorAll("li")].filter(({ dataset }) => dataset.name);
  const left = items.filter(({ dataset }) => !done.includes(dataset.name ?? ""));
  for (const item of items) item.lastElementChild?.toggleAttribute("hidden", left.includes(item));
  const [next, button] = [left[0]?.querySelector("a"), byId("next-lesson")];
  button.setAttribute("href", next?.pathname ?? "/puzzles");
  if (left[0] !== items[0]) {
    const lesson = next?.text ?? gettext("Puzzles");
    button.textContent = gettext("Next: %(lesson)s", { lesson });
  }
  const record = pageData("puzzle-rating") ?? totalsOf(browserTries());
  if (record) byId("puzzle-record").textContent = recordOf(record);
}
showProgress();
addEventListener("pageshow", showProgress);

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
