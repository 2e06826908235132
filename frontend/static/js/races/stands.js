/** A spectator's view of a race under way. It grows to fill a big screen. */

import { everyTick } from "../contests/clock.js";
import { ABOUT_LANES, laneList, tellLeader } from "../contests/lanes.js";
import { leaderOf } from "../contests/lead.js";
import { proofDetails } from "../contests/parts.js";
import { el, redraw } from "../site/dom.js";
import { gettext, ngettext } from "../words/i18n.js";
import { endOffer } from "./early-end.js";

const NO_BOARDS = gettext(
  "The boards stay hidden until the race ends, so that nobody can be told the cards.",
);

/**
 * @param {HTMLElement} host
 * @param {import("./types.js").Context} context Its `race` is kept up to date.
 * @returns {import("./types.js").Screen}
 */
export function spectate(host, context) {
  const { race, me, clock } = context;
  const time = el("span", { role: "timer", "data-figure": "race-clock" });
  const [lead, watching] = [el("p", { class: "race-lead" }), el("span", { class: "muted" })];
  const [lanes, ending] = [laneList(me), el("div", { class: "stack" })];
  host.replaceChildren(
    el(
      "div",
      { class: "panel felt stack race-stands" },
      el("div", { class: "row spread" }, el("h2", null, time), lead, watching),
      lanes.element,
      el("p", { class: "muted" }, `${ABOUT_LANES} ${NO_BOARDS}`),
      ending,
    ),
    proofDetails(race),
  );
  const shown = new AbortController();
  everyTick(() => {
    redraw(time, clock.tell(context.race));
    redraw(ending, endOffer(context));
  }, shown.signal);
  /** @param {import("./types.js").Race} now */
  function update({ spectators, standings, status }) {
    redraw(watching, ngettext("%(count)s watching", "%(count)s watching", Math.max(1, spectators)));
    redraw(lead, status === "running" && tellLeader(leaderOf(standings), me));
    lanes.show(standings);
  }
  return { update, destroy: () => shown.abort() };
}
