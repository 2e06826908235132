/** Someone else's practice game, as they play it. */

import { Board } from "../board/board.js";
import { everyTick, ServerClock } from "../contests/clock.js";
import { follow } from "../contests/feed.js";
import { DECK_SIZE } from "../rules/cards.js";
import { sceneOf } from "../rules/scene.js";
import { announce, toast } from "../site/announce.js";
import { byId, el, pageData, redraw } from "../site/dom.js";
import { formatClock, formatDate } from "../site/format.js";
import { describeStep } from "../table/narration.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @typedef {{mode: string, day: string, rated?: boolean, format?: string}} Origin */

/** A feed's own title is English, so it is made again from the facts. @param {{deal: string | null, origin: Origin | null}} game */
function titleOf({ deal, origin }) {
  if (origin) return gettext("Practice: %(deal)s", { deal: secretDeal(origin) });
  return deal ? gettext("Deal %(number)s", { number: deal }) : gettext("Imported deal");
}

/** @param {Origin} origin */
function secretDeal({ mode, day, rated, format }) {
  if (mode !== "daily" && mode !== "race") return gettext("Secret deal");
  const values = { day: formatDate(day, { dateStyle: "long", timeZone: "UTC" }) };
  if (mode === "daily") return gettext("Daily, %(day)s", values);
  if (format === "sprint") return gettext("Sprint of %(day)s", values);
  return rated ? gettext("Quick match of %(day)s", values) : gettext("Race of %(day)s", values);
}

/** @type {Record<string, string>} */
const STATES = {
  waiting: gettext("About to start"),
  playing: gettext("Live"),
  won: pgettext("one game", "Won"),
  resigned: gettext("Game over"),
};

const data = pageData("watch-data");
const clock = new ServerClock(data.now);
const label = gettext("Board of %(name)s", { name: data.game.player });
const board = new Board(byId("watch-board"), { interactive: false, label });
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

everyTick(() => {
  const passed = Math.max(0, Math.min(-clock.secondsUntil(game.as_of), game.clock_runs_for));
  const figures = [
    formatClock(game.seconds + passed),
    ngettext("%(count)s move", "%(count)s moves", game.moves),
    ngettext("%(count)s/%(total)s home", "%(count)s/%(total)s home", game.cards_home, {
      total: DECK_SIZE,
    }),
  ];
  redraw(byId("watch-figures"), figures.join(" · "));
}, board.signal);

show(game);
follow(`/ws/v1${location.pathname}`, {
  clock,
  onNews: show,
  onTrouble: (text) => text && redraw(byId("watch-status"), text),
  onGone() {
    board.destroy();
    redraw(byId("watch-status"));
    const text = gettext("%(name)s has left, or has turned this live link off.", {
      name: game.player,
    });
    byId("watch-board").append(el("p", { class: "empty", role: "status" }, text));
  },
});
