import { Board } from "../board/board.js";
import { replayControls } from "../replay/controls.js";
import { Timeline } from "../replay/timeline.js";
import { byId, pageData } from "../site/dom.js";
import { createAndOpen, once } from "../site/once.js";
import { shareLink } from "../site/share.js";
import { gettext, ngettext } from "../words/i18n.js";

const replay = pageData("replay");
const timeline = new Timeline(replay);
const board = new Board(byId("board"), { interactive: false, label: gettext("The replayed game") });
board.configure({ numbered: true });

const controls = replayControls(byId("controls"), {
  times: timeline.times,
  timed: !byId("controls").hasAttribute("data-untimed"),
  index: Number.parseInt(new URLSearchParams(location.search).get("at") ?? "", 10) || 0,
  describe: (index) => timeline.describe(index),
  onChange(index) {
    const { moves, cardsHome } = timeline.frames[index];
    board.show(timeline.sceneAt(index));
    byId("figures").textContent = ngettext(
      "Move %(move)s · %(count)s home",
      "Move %(move)s · %(count)s home",
      cardsHome,
      { move: moves },
    );
    byId("caption").textContent = timeline.describe(index);
  },
});

document.getElementById("share")?.addEventListener("click", () => {
  shareLink(location.pathname + (controls.index() ? `?at=${controls.index()}` : ""));
});

const practise = () => createAndOpen("/games", { same_deal_as: replay.id });
document.getElementById("practise")?.addEventListener("click", once(practise));
