/** Before a race with a ghost, and after it. */

import { api } from "../site/api.js";
import { formatClock } from "../site/format.js";
import { leaveFor, once } from "../site/once.js";

for (const figure of document.querySelectorAll("[data-seconds]")) {
  figure.textContent = formatClock(Number(figure.getAttribute("data-seconds")));
}

const start = document.querySelector("[data-ghost]");
start?.addEventListener(
  "click",
  once(async () => {
    const game = await api("POST", `/ghosts/${start.getAttribute("data-ghost")}/race`);
    await leaveFor(game.url);
  }),
);

const replays = document.getElementById("replays");
if (replays) {
  const { game = "", ghostGame = "", ghostPlayer } = replays.dataset;
  const { showSideBySide } = await import("../races/side-by-side.js");
  showSideBySide(replays, [
    { id: game, name: "You" },
    { id: ghostGame, name: `Ghost of ${ghostPlayer}` },
  ]);
}
