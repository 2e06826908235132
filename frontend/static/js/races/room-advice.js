/** What a room is waiting for, told to one of those in it. */

import { formatList } from "../site/format.js";
import { gettext } from "../words/i18n.js";

/** @typedef {import("./types.js").Race} Race */

/** The names of those whom the host would be starting without. @param {Race} race */
export function unready({ standings, host, awaited }) {
  const late = standings.filter((seat) => !(seat.ready && seat.connected));
  const names = new Set([...late.map(({ player }) => player), ...awaited]);
  return [...names].filter((name) => name !== host);
}

/** @param {Race} race @param {string | null} me */
export function advice(race, me) {
  const { standings, host } = race;
  const isSeated = standings.some(({ player }) => player === me);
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
