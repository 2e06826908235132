/** Someone else's practice game, as they play it. */

import { everyTick, ServerClock } from "../contests/clock.js";
import { follow } from "../contests/feed.js";
import { byId } from "../contests/parts.js";
import { titleOf } from "../replay/title.js";
import { viewerBoard } from "../replay/viewer.js";
import { DECK_SIZE } from "../rules/cards.js";
import { sceneOf } from "../rules/scene.js";
import { announce, toast } from "../site/announce.js";
import { el, pageData } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { redraw } from "../site/redraw.js";
import { describeStep } from "../table/narration.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @type {Record<string, string>} */
const STATES = {
  waiting: gettext("About to start"),
  playing: gettext("Live"),
  won: pgettext("one game", "Won"),
  resigned: gettext("Game over"),
};

const data = pageData("watch-data");
const clock = new ServerClock(data.now);
const board = viewerBoard(
  byId("watch-board"),
  gettext("Board of %(name)s", { name: data.game.player }),
);
let game = data.game;

/** @param {any} news */
function show(news) {
  const { view, rules, last, status, replay, player } = news;
  const isSameGame = news.game === game.game;
  if (view) board.show(sceneOf({ ...view, legal: [] }, rules, { last }));
  if (!isSameGame) toast(gettext("%(name)s has started a new game.", { name: player }));
  else if (game.view && last && isNextStep(news)) announce(describeStep(game.view, view, last));
  if (isSameGame && status === "won" && game.status !== "won") board.celebrate();
  game = news;
  const link = replay && [
    " · ",
    el("a", { href: replay, "data-key": "replay" }, pgettext("link to a game", "Replay")),
  ];
  const hasLeft = status === "playing" && !news.connected;
  redraw(byId("watch-game"), titleOf(news), news.kind === "program" && ` · ${gettext("Program")}`);
  redraw(
    byId("watch-status"),
    hasLeft ? gettext("%(name)s has left the table.", { name: player }) : STATES[status],
    link,
  );
}

/** Moves that come quickly arrive as one message, which cannot be told as a step. @param {any} news */
const isNextStep = ({ seq, moves }) => seq === game.seq + 1 && moves === game.moves + 1;

const stopClock = everyTick(() => {
  const passed = Math.max(0, Math.min(-clock.secondsUntil(game.as_of), game.clock_runs_for));
  const figures = [
    formatClock(game.seconds + passed),
    ngettext("%(count)s move", "%(count)s moves", game.moves),
    ngettext("%(count)s/%(total)s home", "%(count)s/%(total)s home", game.cards_home, {
      total: DECK_SIZE,
    }),
  ];
  redraw(byId("watch-figures"), figures.join(" · "));
});

show(game);
follow(`/ws/v1${location.pathname}`, {
  clock,
  onNews: show,
  onTrouble: (text) => text && redraw(byId("watch-status"), text),
  onGone() {
    stopClock();
    board.destroy();
    redraw(byId("watch-status"));
    const text = gettext("%(name)s has left, or has turned this live link off.", {
      name: game.player,
    });
    byId("watch-board").append(el("p", { class: "empty", role: "status" }, text));
  },
});
