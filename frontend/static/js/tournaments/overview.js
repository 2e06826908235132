/** The tournament's page away from the table: how it stands, and what the viewer can do. */

import { everyTick } from "../contests/clock.js";
import { wasIntended, welcomeVisitor } from "../contests/intent.js";
import { linkField } from "../contests/parts.js";
import { keepOffer } from "../results/result.js";
import { confirmDialog } from "../site/dialog.js";
import { byId, find, linkButton, redraw } from "../site/dom.js";
import { button, once } from "../site/once.js";
import { keepAwake } from "../site/wake-lock.js";
import { gettext } from "../words/i18n.js";
import { mainControls, otherControls } from "./organising.js";
import { scoreSheet } from "./score-sheet.js";
import { podium } from "./tables.js";
import {
  advice,
  facts,
  hasFinished,
  headline,
  isUnderWay,
  lastWinners,
  playerCount,
  roundProgress,
  SOON_SECONDS,
  timing,
} from "./words.js";

/**
 * Returns the way to bring it up to date.
 * @param {import("./live.js").Live} live
 * @param {boolean} hasObstacle Something stops the viewer from joining.
 * @param {() => void} play Opens the viewer's table.
 */
export function showOverview(live, hasObstacle, play) {
  const { id, club } = live.tournament;
  const sheet = scoreSheet(live);
  byId("facts").textContent = facts(live.tournament);
  byId("sheet").replaceWith(sheet.element);
  byId("tournament").append(sheet.replays);
  if (!club) welcomeVisitor(byId("way-in"), id);
  if (live.viewer && wasIntended(id)) once(() => live.ask("join"))();
  addEventListener("beforeprint", () => find(".tournament-rules").setAttribute("open", ""));
  everyTick(tick);

  function tick() {
    const { tournament, clock, me } = live;
    redraw(byId("timing"), timing(tournament, clock));
    redraw(byId("advice"), `${lastWinners(live)} ${advice(live)}`.trim());
    const isNear = clock.secondsUntil(tournament.next_round_at) < SOON_SECONDS;
    const isOn = tournament.pace === "live" && tournament.status !== "finished" && isNear;
    keepAwake("tournament", isOn && (me.joined || live.organises));
  }

  function update() {
    const { tournament, round, me } = live;
    const isOver = tournament.status === "finished";
    const progress = isUnderWay(tournament) && round && !round.final && roundProgress(live);
    byId("tournament").dataset.phase = tournament.status;
    redraw(byId("headline"), headline(tournament));
    redraw(byId("count"), progress || playerCount(tournament.players));
    redraw(byId("podium"), podium(tournament));
    tick();
    const link = document.getElementById("link");
    link?.replaceWith(linkField(link.dataset.path ?? "", gettext("This tournament’s link")));
    byId("second-look").hidden = !live.warnsOfSecondLook;
    redraw(byId("actions"), actions());
    redraw(byId("keep"), round?.final && me.standing && keepOffer());
    redraw(byId("controls"), live.organises && mainControls(live));
    redraw(byId("other-controls"), live.organises && otherControls(live));
    byId("organising").hidden = !live.organises || tournament.cancelled;
    byId("invite").hidden = isOver;
    byId("way-in").hidden = isOver || me.joined || me.removed;
    sheet.update();
  }

  function actions() {
    const { tournament, round, me } = live;
    const { status, following } = tournament;
    const isOver = status === "finished";
    const hasPlayed = Boolean(me.result && me.result.void !== "absent");
    const mayJoin = live.viewer && !hasObstacle && !me.joined && !me.removed && !isOver;
    const look = live.organises ? "" : "primary large";
    return [
      mayJoin && button("main", gettext("Join the tournament"), () => live.ask("join"), look),
      me.joined && isUnderWay(tournament) && playButton(),
      round?.final && !isUnderWay(tournament) && sheet.compareButton(round.round, hasPlayed),
      following && linkButton(gettext("Next week’s tournament"), `/tournaments/${following}`),
      me.joined && !isOver && button("leave", gettext("Leave"), leave, "quiet"),
    ];
  }

  function playButton() {
    const { game, result } = live.me;
    if (game && hasFinished(result)) return button("main", gettext("See my game"), play);
    const begin = () => live.ask("begin");
    if (live.warnsOfSecondLook) {
      const accept = () => begin().then(() => game && play());
      return button("main", gettext("Play a second look"), accept, "large");
    }
    if (game) return button("main", gettext("Back to my game"), play, "primary large");
    const isOpen = live.tournament.pace === "open";
    return isOpen && button("main", gettext("Start my clock"), begin, "primary large");
  }

  async function leave() {
    const question = {
      title: gettext("Leave the tournament?"),
      message: gettext(
        "A game in play counts as it stands. Your points stay, and you can join again.",
      ),
      confirm: gettext("Leave"),
      danger: true,
    };
    if (live.tournament.round > 0 && !(await confirmDialog(question))) return;
    await live.ask("leave");
  }

  return update;
}
