/** This page starts a race with a ghost, and shows its result afterwards. */

import { tellResult } from "../results/result.js";
import { byId, pageData } from "../site/dom.js";
import { ensurePlayer } from "../site/guest-name.js";
import { createAndOpen, onSubmit } from "../site/once.js";
import { gettext } from "../words/i18n.js";

const start = document.querySelector("[data-ghost]");
if (start) {
  onSubmit(start, async () => {
    await ensurePlayer();
    await createAndOpen(`/ghosts/${start.getAttribute("data-ghost")}/race`);
  });
}

const replays = document.getElementById("replays");
if (replays) {
  const { headline, reason } = tellResult(pageData("game"));
  byId("headline").textContent = headline;
  byId("reason").textContent = reason;
  const { game = "", ghostGame = "", ghostPlayer = "" } = replays.dataset;
  const { showSideBySide } = await import("../contests/side-by-side.js");
  showSideBySide(replays, [
    { id: game, name: gettext("You") },
    { id: ghostGame, name: gettext("Ghost of %(name)s", { name: ghostPlayer }) },
  ]);
}
