/** A lane for each racer, furthest first. Racers and spectators see the same ones. */

import { announce } from "../site/announce.js";
import { badge, el, redraw } from "../site/dom.js";
import { ordinal, shownName } from "../site/format.js";
import { gettext, ngettext, sentence } from "../words/i18n.js";
import { byProgress, leaderOf } from "./lead.js";
import { endingBadge, presence } from "./parts.js";

/** @import {Runner} from "./lead.js" */

const OVERTAKING_MS = 400;
/** A screen reader is told of a new leader no more often than this. */
const QUIET_MS = 20_000;

export const ABOUT_LANES = gettext(
  "The bars estimate how far each has got, from these counts. Cards home decide the result.",
);

/** @param {string | null} me */
export function laneList(me) {
  const element = el("ol", {
    class: "stack lanes",
    tabindex: 0,
    "aria-label": gettext("Standings"),
  });
  /** Lanes last from one message to the next, so that their bars can glide. @type {Map<string, HTMLElement>} */
  const byPlayer = new Map();
  let spoken = { leader: "", at: 0 };

  /** @param {Runner[]} runners In the server's order. @param {boolean} isOver Then that order is shown. */
  function show(runners, isOver = false) {
    const leader = isOver ? null : leaderOf(runners);
    const ordered = isOver ? runners : byProgress(runners);
    arrange(ordered.map((runner) => draw(runner, runner === leader)));
    element.style.setProperty("--lanes", String(runners.length));
    if (leader) speakOf(leader);
  }

  /** @param {Runner} runner @param {boolean} leads */
  function draw(runner, leads) {
    const { player, connected, ghost, level, place } = runner;
    const lane = byPlayer.get(player) ?? el("li", { class: "lane", "data-player": player });
    byPlayer.set(player, lane);
    lane.classList.toggle("mine", player === me);
    lane.classList.toggle("leading", leads);
    lane.style.setProperty("--progress", String(runner.progress));
    const star = { class: "lane-star", role: "img", "aria-label": gettext("In the lead") };
    const home = ngettext(
      "<b>%(count)s</b> <span>home</span>",
      "<b>%(count)s</b> <span>home</span>",
      runner.cards_home,
    );
    // Until the cards are dealt the counts are a full game's, and a sprint starts part-way.
    const isDealt = runner.status !== "waiting";
    const isPlaced = place?.final && place.of > 1;
    const name = [
      !ghost && !level && connected !== undefined && presence(connected),
      el("span", null, shownName(runner.player)),
      runner.kind === "program" && badge(gettext("Program")),
      leads && el("span", star, "★"),
      isPlaced && badge(ordinal(place.rank), "gold"),
    ];
    const counts =
      endingBadge(runner) || countsOf(runner).map((text) => el("span", null, `${text} `));
    const figures = [
      el("span", { class: "lane-home" }, sentence(home, { b: el("b"), span: el("span") })),
      el("span", { class: "row spread lane-counts" }, counts),
    ];
    redraw(lane, el("span", { class: "bar baseline lane-name" }, name), isDealt && figures);
    return lane;
  }

  /** @param {HTMLElement[]} lanes */
  function arrange(lanes) {
    const shown = [...element.children];
    if (lanes.length === shown.length && lanes.every((lane, i) => lane === shown[i])) return;
    const before = new Map(shown.map((lane) => [lane, lane.getBoundingClientRect()]));
    element.replaceChildren(...lanes);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const lane of lanes) {
      const [from, to] = [before.get(lane), lane.getBoundingClientRect()];
      if (!from) continue;
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      lane.animate({ translate }, { duration: OVERTAKING_MS, easing: "ease-in-out" });
    }
  }

  /** @param {Runner} leader */
  function speakOf(leader) {
    const { leader: known, at } = spoken;
    if (leader.player === known || Date.now() - at < QUIET_MS) return;
    spoken = { leader: leader.player, at: Date.now() };
    announce(tellLeader(leader, me));
  }

  return { element, show };
}

/** @param {Runner} runner */
export function countsOf({ face_down: down, rows_left: rows }) {
  return [
    ngettext("%(count)s face down", "%(count)s face down", down),
    ngettext("%(count)s row left", "%(count)s rows left", rows),
  ];
}

/** @param {Runner | null} leader @param {string | null} me */
export function tellLeader(leader, me) {
  if (!leader) return gettext("Neck and neck.");
  if (leader.player === me) return gettext("You are in the lead.");
  return gettext("%(name)s is in the lead.", { name: shownName(leader.player) });
}
