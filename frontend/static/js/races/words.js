/** A race's state, and its words in the reader's language. Pure. */

import { levelsWith } from "../results/computers.js";
import { formatList, shownName } from "../site/format.js";
import { gettext, ngettext, pgettext } from "../words/i18n.js";

/** @import {Outline, Race} from "./types.js" */

/** @param {Race} race @param {string | null} name */
export const seatOf = (race, name) => race.standings.find(({ player }) => player === name);

/**
 * The server's rule on ending a race early, so that a page offers only what will work.
 * It gives how long until the viewer may end it: 0 if they may now, and null if there is no such prospect.
 * @param {import("./types.js").Context} context
 */
export function secondsUntilEnd({ race, me, clock }) {
  const isAwaited = race.standings.some(
    ({ player, status, level }) => status === "playing" && !level && player !== me,
  );
  if (race.status !== "running" || !isAwaited) return null;
  if (race.host === me && !race.rated) return 0;
  const mine = seatOf(race, me);
  if (!mine || mine.status === "playing" || !race.can_end_at) return null;
  return Math.max(0, Math.ceil(clock.secondsUntil(race.can_end_at)));
}

const GRADES = {
  easy: gettext("easy deal"),
  medium: gettext("medium deal"),
  hard: gettext("hard deal"),
};

/** @param {{player: string}} runner */
export const nameOf = ({ player }) => shownName(player);

/** @param {{player: string}[]} runners */
export const namesOf = (runners) => formatList(runners.map(nameOf));

/** @param {Outline} race */
export function raceTitle({ rated, rematch_of: previous, host }) {
  if (previous) return gettext("Rematch");
  return rated ? gettext("Quick match") : gettext("%(host)s’s race", { host: shownName(host) });
}

/** @param {number} taken @param {number} seats */
export const seatsTaken = (taken, seats) =>
  ngettext("%(count)s of %(seats)s seats taken", "%(count)s of %(seats)s seats taken", taken, {
    seats,
  });

/** Its format, time and grade. @param {Outline} race */
export function raceFacts({ format, minutes, grade }) {
  return [
    format === "sprint" ? gettext("Sprint") : gettext("Full game"),
    ngettext("%(count)s minute", "%(count)s minutes", minutes),
    ...(grade ? [GRADES[grade]] : []),
  ];
}

/** The line above a race's title. @param {Race} race */
export function raceSubtitle(race) {
  const rated = race.rated ? pgettext("race", "rated") : pgettext("race", "not rated");
  const privacy = race.listed ? [] : [gettext("private by link")];
  return [...raceFacts(race), rated, ...privacy].join(" · ");
}

/** The names of those whom the host would be starting without. @param {Race} race */
export function unready({ standings, host, awaited }) {
  const late = standings.filter((seat) => !(seat.ready && seat.connected));
  const names = new Set([...late.map(({ player }) => player), ...awaited]);
  return [...names].filter((name) => name !== host);
}

/** What a room is waiting for, told to one of those in it. @param {Race} race @param {string | null} me */
export function advice(race, me) {
  const { standings, host } = race;
  const isSeated = Boolean(seatOf(race, me));
  if (me && race.removed.includes(me)) {
    return gettext("The host has taken you out of this race. You can stay here to watch.");
  }
  if (race.rematch_of) return rematchAdvice(race, me, isSeated);
  if (host === me) {
    if (standings.length < 2)
      return gettext("A race needs two. Send a friend the link, or add a computer.");
    const late = unready(race);
    return late.length > 0
      ? gettext("Waiting for %(names)s.", { names: formatList(late) })
      : gettext("Everyone is ready.");
  }
  if (isSeated) return gettext("%(name)s will start the race.", { name: host });
  return standings.length === race.seats
    ? gettext("Every seat is taken. Stay here to watch.")
    : gettext("There is a seat for you, or stay here to watch.");
}

/** @param {Race} race @param {string | null} me @param {boolean} isSeated */
function rematchAdvice({ awaited, standings }, me, isSeated) {
  if (me && awaited.includes(me)) return gettext("This rematch is waiting for you.");
  if (awaited.length === 0 && standings.length < 2)
    return gettext("Nobody is left to accept this rematch.");
  if (awaited.length === 0) return gettext("Everyone is ready.");
  const waiting = gettext("The rematch starts once it is accepted by %(names)s.", {
    names: formatList(awaited),
  });
  const note = isSeated
    ? gettext("If you leave this page, your offer lapses.")
    : gettext("Its seats are for the same players, but you can watch.");
  return `${waiting} ${note}`;
}

const ENDED_BY = {
  host: gettext("The host ended the race early."),
  absence: gettext("The race was ended early, as those still in it had stopped playing."),
};

/** "+12" or "−7". @param {number} gain */
export const signed = (gain) => `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;

/** Who won, how the race ended, and what became of the viewer's rating. @param {Race} race @param {string | null} me */
export function aftermath(race, me) {
  const mine = seatOf(race, me);
  const sentences = [
    tellWinners(race, me),
    race.ended_by && ENDED_BY[race.ended_by],
    race.unplayed && gettext("No card went home, so no rating has changed."),
    mine?.rating && tellRating(mine.rating),
    mine?.void && tellVoid(race),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Why a quick match left the viewer's rating alone. @param {Race} race */
function tellVoid({ standings }) {
  if (standings.some(({ held }) => held)) {
    return gettext("Your rating has not changed, as a result is held for staff to look at.");
  }
  return standings.some(({ struck }) => struck)
    ? gettext("Your rating has not changed, as staff have struck a result.")
    : gettext("Your rating has not changed, as a program played in this match.");
}

/** Nothing, if the viewer's own headline has said it. @param {Race} race @param {string | null} me */
function tellWinners({ standings }, me) {
  const firsts = standings.filter(({ rank }) => rank === 1);
  const mine = firsts.find(({ player }) => player === me);
  if (mine?.place?.of === 1) return "";
  // A computer has no rank, but whoever finished behind one has not won.
  const computers = firsts[0]?.place?.computers ?? [];
  const [best] = standings;
  const tied = levelsWith(computers, "tied");
  const winners =
    levelsWith(computers, "lost").length > 0
      ? [best]
      : standings.filter((seat) => seat.rank === 1 || tied.includes(seat.level ?? 0));
  const names = namesOf(winners);
  if (winners.length > 1) return gettext("%(names)s tied for first.", { names });
  return names && winners[0] !== mine ? gettext("%(name)s won the race.", { name: names }) : "";
}

/** @param {import("./types.js").RatingMove} rating */
function tellRating({ points, gain, provisional }) {
  const values = { points: String(points), gain: signed(gain) };
  return provisional
    ? gettext("Your provisional rating is %(points)s (%(gain)s).", values)
    : gettext("Your rating is %(points)s (%(gain)s).", values);
}
