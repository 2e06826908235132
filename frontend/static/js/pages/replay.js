import { Board } from "../board/board.js";
import { ReplayControls } from "../replay/controls.js";
import { Timeline } from "../replay/timeline.js";
import { toast } from "../site/announce.js";
import { pageData } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { shareLink } from "../site/share.js";
import { createGame } from "../sync/create-game.js";

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const replay = pageData("replay");
const timeline = new Timeline(replay);
const board = new Board(part("board"), { interactive: false, label: "The replayed game" });
board.configure(settings.all());
settings.subscribe((all) => board.configure(all));

const controls = new ReplayControls(part("controls"), {
  times: timeline.times,
  index: Number.parseInt(new URLSearchParams(location.search).get("at") ?? "", 10) || 0,
  describe: (index) => timeline.describe(index),
  onChange(index) {
    const { moves, cardsHome } = timeline.frames[index];
    board.show(timeline.sceneAt(index));
    part("figures").textContent = `Move ${moves} · ${cardsHome} home`;
    part("caption").textContent = timeline.describe(index);
  },
});

document.getElementById("share")?.addEventListener("click", () => {
  shareLink(location.pathname + (controls.index ? `?at=${controls.index}` : ""));
});

document.getElementById("practise")?.addEventListener("click", () => {
  createGame({ same_deal_as: replay.id }).then(
    (address) => location.assign(address),
    (error) => toast(error.message),
  );
});
