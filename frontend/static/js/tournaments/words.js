/** A tournament's state, and its words in the reader's language. Pure. */

import { formatClock, formatList, formatNumber, ordinal, shownName } from "../site/format.js";
import { formatMoment } from "../site/local-time.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @import {Live} from "./live.js" */
/** @import {Tournament} from "./types.js" */

/** @param {import("./types.js").Tournament} tournament */
export const isUnderWay = ({ status }) => status === "countdown" || status === "running";

/** @param {import("./types.js").Result | null | undefined} result */
export const hasFinished = (result) =>
  Boolean(result && ["won", "resigned", "closed"].includes(result.status));

/**
 * The rows of a round that get a lane: the viewer's own, and those that can still count.
 * @param {import("./types.js").Round} round @param {import("./types.js").Result | null} [mine]
 */
export function runnersOf({ rows }, mine) {
  const others = rows.filter(
    (row) => row.player !== mine?.player && [null, "absent"].includes(row.void),
  );
  const last = Number.MAX_SAFE_INTEGER;
  const own = mine ? [{ ...mine, struck: mine.void === "struck" }] : [];
  return [...others, ...own].sort((a, b) => (a.rank ?? last) - (b.rank ?? last));
}

/** Further off than this, a moment is given by its date and not by a countdown. */
export const SOON_SECONDS = 3600;
const NAMES_SHOWN = 3;

/** @param {number} count */
export const playerCount = (count) => ngettext("%(count)s player", "%(count)s players", count);

/** @param {number} count */
export const pointCount = (count) => ngettext("%(count)s point", "%(count)s points", count);

/** @param {number} number */
export const roundName = (number) => gettext("Round %(number)s", { number });

/** @param {{player: string}[]} rows */
export function namesOf(rows) {
  const names = rows.map(({ player }) => shownName(player));
  if (names.length <= NAMES_SHOWN + 1) return formatList(names);
  const others = ngettext("%(count)s other", "%(count)s others", names.length - NAMES_SHOWN);
  return formatList([...names.slice(0, NAMES_SHOWN), others]);
}

/** @param {Tournament} tournament */
export function facts({ rounds, format, minutes }) {
  return [
    ngettext("%(count)s round", "%(count)s rounds", rounds),
    format === "sprint" ? gettext("Sprint") : gettext("Full game"),
    ngettext("%(count)s minute", "%(count)s minutes", minutes),
  ].join(" · ");
}

/** @param {Tournament} tournament */
export function headline(tournament) {
  const { status, cancelled, round, rounds, standings } = tournament;
  if (cancelled) return gettext("This tournament was cancelled");
  if (status === "waiting") return gettext("Waiting to start");
  if (status === "between")
    return gettext("After round %(round)s of %(rounds)s", { round, rounds });
  if (status !== "finished") return gettext("Round %(round)s of %(rounds)s", { round, rounds });
  const winners = standings.filter(({ rank, points }) => rank === 1 && points > 0);
  if (winners.length === 0) return gettext("The tournament is over");
  return ngettext("%(names)s wins the tournament", "%(names)s share first place", winners.length, {
    names: namesOf(winners),
  });
}

/**
 * What happens next, and when.
 * @param {Tournament} tournament
 * @param {import("../contests/clock.js").ServerClock} clock
 */
export function timing(tournament, clock) {
  const { status, round, closes_at: closes, next_round_at: next } = tournament;
  if (status === "finished") return "";
  if (status === "waiting" || status === "between") {
    const number = round + 1;
    if (!next) return gettext("The organiser will start round %(number)s.", { number });
    const wait = Math.ceil(clock.secondsUntil(next));
    if (wait <= 0) return gettext("Round %(number)s is about to start.", { number });
    return wait > SOON_SECONDS
      ? gettext("Round %(number)s starts %(when)s.", { number, when: formatMoment(next) })
      : gettext("Round %(number)s starts in %(time)s.", { number, time: formatClock(wait) });
  }
  return tournament.pace === "open" && clock.secondsUntil(closes) > SOON_SECONDS
    ? gettext("Play by %(when)s.", { when: formatMoment(closes ?? 0) })
    : clock.tell(tournament);
}

/**
 * How many are to play this round. An open one has games only for those who have begun.
 * @param {Pick<Live, "tournament" | "round">} live
 */
export function fieldSize({ tournament, round }) {
  return ((tournament.pace === "live" && round) || tournament).players;
}

/** @param {Pick<Live, "tournament" | "round">} live */
export function roundProgress(live) {
  const finished = live.round?.finished ?? 0;
  if (finished === 0) return playerCount(fieldSize(live));
  return ngettext(
    "%(count)s of %(total)s has finished",
    "%(count)s of %(total)s have finished",
    finished,
    { total: formatNumber(fieldSize(live)) },
  );
}

/** Who won the round just played. @param {Pick<Live, "tournament" | "round">} live */
export function lastWinners({ tournament, round }) {
  if (tournament.status !== "between" || !round?.final) return "";
  const winners = round.rows.filter(({ rank }) => rank === 1);
  if (winners.length === 0) return "";
  const values = { names: namesOf(winners), number: round.round };
  return ngettext(
    "%(names)s won round %(number)s.",
    "%(names)s shared round %(number)s.",
    winners.length,
    values,
  );
}

export const VOID_BADGES = {
  absent: gettext("Did not play"),
  struck: pgettext("round result", "Struck"),
  held: pgettext("one game", "Held"),
  program: pgettext("round result", "Not counted"),
  removed: pgettext("from a tournament", "Removed"),
  second_look: gettext("Second look"),
};

const VOID_REASONS = {
  absent: gettext("You made no move in this round, so it scores nothing."),
  struck: gettext("Your result in this round was struck, so it scores nothing."),
  held: gettext("Your result in this round is held until staff have looked at it."),
  program: gettext("Programs may not play here, and this game was played with an API token."),
  removed: gettext("An organiser has removed you from this tournament. You can still watch."),
  second_look: gettext("This was a second look, so it is not ranked."),
};

/** A player's own result in the latest round. @param {import("./types.js").Result | null | undefined} result @param {number} number */
export function myResult(result, number) {
  if (!result) return "";
  if (result.void) return VOID_REASONS[result.void];
  if (!result.place || result.points === null) return "";
  const values = { place: ordinal(result.place.rank), number };
  if (result.place.joint) {
    return ngettext(
      "You came joint %(place)s in round %(number)s, for %(count)s point.",
      "You came joint %(place)s in round %(number)s, for %(count)s points.",
      result.points,
      values,
    );
  }
  return ngettext(
    "You came %(place)s in round %(number)s, for %(count)s point.",
    "You came %(place)s in round %(number)s, for %(count)s points.",
    result.points,
    values,
  );
}

/** @param {import("./types.js").Total | null} standing @param {Tournament} tournament */
function myTotal(standing, { status }) {
  if (!standing?.rank) return "";
  const values = { place: ordinal(standing.rank), points: pointCount(standing.points) };
  if (standing.joint) {
    return status === "finished"
      ? gettext("You finished joint %(place)s, with %(points)s.", values)
      : gettext("Overall you are joint %(place)s, with %(points)s.", values);
  }
  return status === "finished"
    ? gettext("You finished %(place)s, with %(points)s.", values)
    : gettext("Overall you are %(place)s, with %(points)s.", values);
}

/**
 * Where the viewer stands, and what is theirs to do.
 * @param {Pick<Live, "tournament" | "round" | "me" | "organises" | "clock">} live
 */
export function advice({ tournament, round, me, organises, clock }) {
  const { status, cancelled, pace, minutes } = tournament;
  if (cancelled) return gettext("It has no winner, and counts in no season.");
  if (me.removed) return VOID_REASONS.removed;
  if (!me.joined) {
    if (status === "finished") return myTotal(me.standing, tournament);
    if (me.standing) return gettext("You have left. Your points stay, and you can join again.");
    if (organises) return gettext("You are organising. To play as well, join.");
    return status === "waiting" ? "" : gettext("It has started, but you can still join.");
  }
  if (status === "waiting") {
    return pace === "live"
      ? gettext("You are in. Keep this page open, and your cards will appear by themselves.")
      : gettext("You are in. Once a round opens, you play it when you like.");
  }
  if (status === "between" || status === "finished") {
    const last = round?.final ? myResult(me.result, round.round) : "";
    return `${last} ${myTotal(me.standing, tournament)}`.trim();
  }
  if (me.result?.void === "struck") return VOID_REASONS.struck;
  if (me.game && hasFinished(me.result))
    return gettext("Your game is over. Points are given when the round ends.");
  if (me.game || status === "countdown") return "";
  if (pace === "live") return gettext("You are in, and play from the next round.");
  if (clock.secondsLeft(tournament) < 60 * minutes) {
    return gettext("You have one try, but only the time that is left until the round closes.");
  }
  return ngettext(
    "You have one try, of %(count)s minute. Your clock starts only when you press the button.",
    "You have one try, of %(count)s minutes. Your clock starts only when you press the button.",
    minutes,
  );
}

export const readerZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function zoneNote() {
  return gettext("In your time zone, %(zone)s. Each player sees it in theirs.", {
    zone: readerZone().replaceAll("_", " "),
  });
}
