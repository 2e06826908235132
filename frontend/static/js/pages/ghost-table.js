import { everyTick, ServerClock } from "../contests/clock.js";
import { showCountdown } from "../contests/contest-table.js";
import { followResult } from "../contests/follow-result.js";
import { addRivals } from "../contests/rivals.js";
import { ghostStandings } from "../races/ghost-pace.js";
import { byId, pageData } from "../site/dom.js";
import { shownName } from "../site/format.js";
import { button } from "../site/once.js";
import { mountOnlineTable } from "../sync/online-table.js";
import { gettext } from "../words/i18n.js";

const { ghost, me, opens_at: opensAt, now } = pageData("ghost-data");
ghost.player = shownName(ghost.player);
const clock = new ServerClock(now);
const game = pageData("game");
const table = mountOnlineTable(byId("table"), game, {
  onNewGame: undefined,
  onRestart: undefined,
  resignLabel: gettext("Finish here"),
  waitingText: gettext("You are about to race the ghost of %(name)s", { name: ghost.player }),
  // Once the game is over, this address is its result.
  endContent: () =>
    button("result", gettext("Compare with the ghost"), () => location.reload(), "primary"),
});
const { session } = table;
const rivals = addRivals(table, me, gettext("Ghost race"));
const note = gettext("A ghost is a recording, played at its real pace. This race is not rated.");

/** @type {import("../results/result.js").Place | null} */
let place = null;
followResult(table, game.id, (summary) => (place = summary.place));

rivals.setHeadline(gettext("Ghost race"));
showCountdown(table, () => clock.secondsUntil(opensAt));
everyTick(() =>
  rivals.show(ghostStandings(ghost, me, session.snapshot, session.seconds(), place), note),
);
