import { ReplayControls } from "../replay/controls.js";
import { Timeline } from "../replay/timeline.js";
import { viewerBoard } from "../replay/viewer.js";
import { pageData } from "../site/dom.js";
import { leaveFor, once } from "../site/once.js";
import { shareLink } from "../site/share.js";
import { createGame } from "../sync/create-game.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const replay = pageData("replay");
const timeline = new Timeline(replay);
const board = viewerBoard(part("board"), gettext("The replayed game"), { numbered: true });

const controls = new ReplayControls(part("controls"), {
  times: timeline.times,
  timed: !part("controls").hasAttribute("data-untimed"),
  index: Number.parseInt(new URLSearchParams(location.search).get("at") ?? "", 10) || 0,
  describe: (index) => timeline.describe(index),
  onChange(index) {
    const { moves, cardsHome } = timeline.frames[index];
    board.show(timeline.sceneAt(index));
    part("figures").textContent = ngettext(
      "Move %(move)s · %(count)s home",
      "Move %(move)s · %(count)s home",
      cardsHome,
      { move: moves },
    );
    part("caption").textContent = timeline.describe(index);
  },
});

document.getElementById("share")?.addEventListener("click", () => {
  shareLink(location.pathname + (controls.index ? `?at=${controls.index}` : ""));
});

const practise = async () => leaveFor(await createGame({ same_deal_as: replay.id }));
document.getElementById("practise")?.addEventListener("click", once(practise));
