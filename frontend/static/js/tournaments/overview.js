/** The tournament's page away from the table: how it stands, and what the viewer can do. */

import { everyTick } from "../contests/clock.js";
import { wasIntended } from "../contests/intent.js";
import { button, byId, linkButton, linkField } from "../contests/parts.js";
import { welcomeVisitor } from "../contests/way-in.js";
import { confirmDialog } from "../site/dialog.js";
import { keepOffer } from "../site/keep-offer.js";
import { once } from "../site/once.js";
import { redraw } from "../site/redraw.js";
import { keepAwake } from "../site/wake-lock.js";
import { gettext } from "../words/i18n.js";
import { mainControls, otherControls } from "./organising.js";
import { podium } from "./podium.js";
import { ScoreSheet } from "./score-sheet.js";
import { hasFinished, isUnderWay } from "./status.js";
import * as words from "./words.js";

export class Overview {
  #live;
  #sheet;
  #play;
  #round;
  #mayJoin;

  /**
   * @param {import("./live.js").Live} live
   * @param {boolean} hasObstacle Something stops the viewer from joining.
   * @param {() => void} play Opens the viewer's table.
   */
  constructor(live, hasObstacle, play) {
    const { id, round } = live.tournament;
    this.#live = live;
    this.#play = play;
    this.#round = round;
    this.#mayJoin = !hasObstacle;
    this.#sheet = new ScoreSheet(live);
    byId("facts").textContent = words.facts(live.tournament);
    byId("sheet").replaceWith(this.#sheet.element);
    byId("tournament").append(this.#sheet.replays);
    if (!live.tournament.club) welcomeVisitor(byId("way-in"), id);
    if (live.viewer && wasIntended(id)) once(() => live.ask("join"))();
    everyTick(() => this.#tick());
  }

  #tick() {
    const live = this.#live;
    const { tournament, clock, me } = live;
    redraw(byId("timing"), words.timing(tournament, clock));
    redraw(byId("advice"), `${words.lastWinners(live)} ${words.advice(live)}`.trim());
    const isNear = clock.secondsUntil(tournament.next_round_at) < words.SOON_SECONDS;
    const isOn = tournament.pace === "live" && tournament.status !== "finished" && isNear;
    keepAwake("tournament", isOn && (me.joined || live.organises));
  }

  update() {
    const live = this.#live;
    const { tournament, round, me } = live;
    const isOver = tournament.status === "finished";
    if (tournament.round !== this.#round) this.#sheet.reset();
    this.#round = tournament.round;
    const progress = isUnderWay(tournament) && round && !round.final && words.roundProgress(live);
    byId("tournament").dataset.phase = tournament.status;
    redraw(byId("headline"), words.headline(tournament));
    redraw(byId("count"), progress || words.playerCount(tournament.players));
    redraw(byId("podium"), podium(tournament));
    this.#tick();
    const link = document.getElementById("link");
    link?.replaceWith(linkField(link.dataset.path ?? "", gettext("This tournament’s link")));
    byId("second-look").hidden = !live.warnsOfSecondLook;
    redraw(byId("actions"), this.#actions());
    redraw(byId("keep"), round?.final && me.standing && keepOffer());
    redraw(byId("controls"), live.organises && mainControls(live));
    redraw(byId("other-controls"), live.organises && otherControls(live));
    byId("organising").hidden = !live.organises || tournament.cancelled;
    byId("invite").hidden = isOver;
    byId("way-in").hidden = isOver || me.joined || me.removed;
    this.#sheet.update();
  }

  #actions() {
    const live = this.#live;
    const { tournament, round, me } = live;
    const { status, following } = tournament;
    const isOver = status === "finished";
    const hasPlayed = Boolean(me.result && me.result.void !== "absent");
    const mayJoin = live.viewer && this.#mayJoin && !me.joined && !me.removed && !isOver;
    const look = live.organises ? "" : "primary large";
    return [
      mayJoin && button("main", gettext("Join the tournament"), () => live.ask("join"), look),
      me.joined && isUnderWay(tournament) && this.#playButton(),
      round?.final && !isUnderWay(tournament) && this.#sheet.compareButton(round.round, hasPlayed),
      following && linkButton(gettext("Next week’s tournament"), `/tournaments/${following}`),
      me.joined && !isOver && button("leave", gettext("Leave"), () => this.#leave(), "quiet"),
    ];
  }

  #playButton() {
    const live = this.#live;
    const { game, result } = live.me;
    if (game && hasFinished(result)) return button("main", gettext("See my game"), this.#play);
    const begin = () => live.ask("begin");
    if (live.warnsOfSecondLook) {
      const accept = () => begin().then(() => game && this.#play());
      return button("main", gettext("Play a second look"), accept, "large");
    }
    if (game) return button("main", gettext("Back to my game"), this.#play, "primary large");
    const isOpen = live.tournament.pace === "open";
    return isOpen && button("main", gettext("Start my clock"), begin, "primary large");
  }

  async #leave() {
    const question = {
      title: gettext("Leave the tournament?"),
      message: gettext(
        "A game in play counts as it stands. Your points stay, and you can join again.",
      ),
      confirm: gettext("Leave"),
      danger: true,
    };
    if (this.#live.tournament.round > 0 && !(await confirmDialog(question))) return;
    await this.#live.ask("leave");
  }
}
