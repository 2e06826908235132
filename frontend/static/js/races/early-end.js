/** Ending a race before its time, so that nobody waits for a player who has walked away. */

import { api } from "../site/api.js";
import { confirmDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { formatClock } from "../site/format.js";
import { button } from "../site/once.js";
import { gettext } from "../words/i18n.js";
import { secondsUntilEnd } from "./words.js";

/** @import {Context} from "./types.js" */

export const END_THE_RACE = gettext("End the race");

/** The button and what it does, or how long until it comes. @param {Context} context */
export function endOffer(context, hasFinished = false) {
  const seconds = secondsUntilEnd(context);
  if (seconds === null) return [];
  if (seconds > 0) {
    const values = { time: formatClock(seconds) };
    const text = context.race.ends_by_itself
      ? gettext("If nobody moves, the race ends in %(time)s.", values)
      : gettext("If nobody moves, you can end the race in %(time)s.", values);
    return [el("p", { class: "help", role: "timer" }, text)];
  }
  const end = button("end", END_THE_RACE, () => endRace(context, hasFinished));
  return [el("div", { class: "row" }, end), el("p", { class: "help" }, effect(context.race))];
}

/**
 * It asks first if that would stop someone who is there.
 * @param {Context} context
 * @param {boolean} [hasFinished] The viewer's table knows this sooner than the standings do.
 */
export async function endRace({ race, me }, hasFinished = false) {
  const stopsSomeone = race.standings.some(
    ({ player, status, connected, level }) =>
      status === "playing" && connected && !level && !(hasFinished && player === me),
  );
  const question = {
    title: gettext("End the race for everyone?"),
    message: effect(race),
    confirm: END_THE_RACE,
    danger: true,
  };
  if (stopsSomeone && !(await confirmDialog(question))) return;
  await api("POST", `/races/${race.id}/end`);
}

/** @param {import("./types.js").Race} race */
function effect({ standings }) {
  const people = gettext("Everyone still playing is stopped, and ranked as they stand.");
  const hasComputer = standings.some(({ level, status }) => level && status === "playing");
  return hasComputer ? `${people} ${gettext("Computers play on to their own end.")}` : people;
}
