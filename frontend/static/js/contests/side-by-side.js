/** Finished games of one deal, replayed on one timeline, with a chart of cards home. */

import { ReplayControls } from "../replay/controls.js";
import { interleave, Timeline } from "../replay/timeline.js";
import { viewerBoard } from "../replay/viewer.js";
import { ApiError, api } from "../site/api.js";
import { drawChart } from "../site/chart.js";
import { el } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { formatClock } from "../site/format.js";
import { gettext, ngettext } from "../words/i18n.js";
import { button } from "./parts.js";

/** @typedef {{id: string, name: string, isComputer?: boolean}} Entrant */

const SHOWN_AT_FIRST = 4;
const PACE = 5;
const TICK_SECONDS = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800];

/**
 * @param {HTMLElement} host
 * @param {Entrant[]} games
 * @param {string} [mine] A game that is always among those shown at first.
 */
export async function showSideBySide(host, games, mine) {
  host.replaceChildren(
    el("p", { class: "empty", role: "status" }, gettext("Fetching the replays…")),
  );
  try {
    const lanes = (await Promise.all(games.map(laneOf))).flat();
    if (lanes.length > 0) build(host, lanes, mine);
    else host.replaceChildren();
  } catch (error) {
    const reason = el("p", null, explain(error).text);
    const again = button("again", gettext("Try again"), () => showSideBySide(host, games, mine));
    host.replaceChildren(el("div", { class: "notice error", role: "alert" }, reason, again));
  }
}

/** A banned player's game has none, as it is hidden. @param {Entrant} game */
async function laneOf(game) {
  try {
    const replay = await api("GET", `/games/${game.id}/replay`);
    return [new Lane(game, new Timeline(replay), !game.isComputer && replay.counts)];
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return [];
    throw error;
  }
}

/** @param {HTMLElement} host @param {Lane[]} lanes @param {string} [mine] */
function build(host, lanes, mine) {
  const steps = interleave(lanes.map(({ timeline }) => timeline));
  const times = steps.map(({ seconds }) => seconds);
  const [chartHost, controlsHost] = [el("div"), el("div", { class: "race-controls" })];
  const first = [...lanes].sort((a, b) => Number(b.game.id === mine) - Number(a.game.id === mine));
  const shown = first.slice(0, SHOWN_AT_FIRST);
  const boards = el(
    "div",
    { class: "race-boards" },
    lanes.map(({ element }) => element),
  );
  host.replaceChildren(
    el(
      "section",
      { class: "panel stack race-replays", "aria-labelledby": "replays-title" },
      el("h2", { id: "replays-title" }, gettext("Side by side")),
      chartHost,
      lanes.length > 2 && chooser(lanes, shown),
      el("div", null, controlsHost, boards),
    ),
  );
  for (const lane of lanes) lane.setShown(shown.includes(lane));

  const end = Math.max(1, times[times.length - 1]);
  const chart = drawChart(chartHost, {
    type: "step",
    label: gettext("Cards home over time"),
    x: { label: gettext("Time"), min: 0, max: end, ticks: clockTicks(end), format: formatClock },
    y: { label: gettext("Cards home"), min: 0 },
    series: lanes.map(({ game, timeline }) => ({ name: game.name, points: timeline.homePoints() })),
    height: 200,
    onSelect: (seconds) => controls.seekTime(seconds),
  });
  /** @type {ReplayControls} */
  const controls = new ReplayControls(controlsHost, {
    times,
    speed: PACE,
    onChange(step) {
      for (const [index, lane] of lanes.entries()) lane.show(steps[step].indexes[index]);
      chart.select(times[step]);
    },
    describe(step) {
      const { game, indexes } = steps[step];
      if (game === null) return lanes[0].timeline.describe(0);
      const move = lanes[game].timeline.describe(indexes[game]);
      return gettext("%(name)s: %(move)s", { name: lanes[game].game.name, move });
    },
  });
}

/** A few round times, such as every five minutes. @param {number} end */
function clockTicks(end) {
  const step = TICK_SECONDS.find((seconds) => end / seconds < 6) ?? 3600 * Math.ceil(end / 18_000);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

/** @param {Lane[]} lanes @param {Lane[]} shown */
function chooser(lanes, shown) {
  const boxes = lanes.map((lane) => {
    const box = el("input", {
      type: "checkbox",
      checked: shown.includes(lane),
      onchange: ({ target }) => lane.setShown(target.checked),
    });
    return el("label", { class: "check" }, box, lane.game.name);
  });
  const legend = el("legend", null, gettext("Boards to show"));
  return el("fieldset", null, legend, el("div", { class: "row" }, boxes));
}

/** One player's board. It is drawn only while it is shown. */
class Lane {
  #figures = el("span", { class: "muted" });
  #host = el("div", { class: "race-board" });
  /** @type {import("../board/board.js").Board | null} */
  #board = null;
  #index = -1;

  /** @param {Entrant} game @param {Timeline} timeline @param {boolean} hasGhost */
  constructor(game, timeline, hasGhost) {
    this.game = game;
    this.timeline = timeline;
    const name = el("a", { href: `/games/${game.id}/replay` }, game.name);
    const haunt = `/races/ghost/${game.id}`;
    const label = gettext("Race the ghost: %(name)s", { name: game.name });
    const ghost =
      hasGhost && el("a", { href: haunt, "aria-label": label }, gettext("Race the ghost"));
    const caption = el("figcaption", null, el("b", null, name), this.#figures, ghost);
    this.element = el("figure", { "data-game": game.id }, caption, this.#host);
  }

  /** @param {boolean} shown */
  setShown(shown) {
    this.element.hidden = !shown;
    const label = gettext("Board of %(name)s", { name: this.game.name });
    if (shown) this.#board ??= viewerBoard(this.#host, label);
    this.#draw();
  }

  /** @param {number} index */
  show(index) {
    if (index === this.#index) return;
    this.#index = index;
    this.#draw();
  }

  #draw() {
    if (this.element.hidden || this.#index < 0) return;
    const { cardsHome, moves } = this.timeline.frames[this.#index];
    this.#figures.textContent = [
      ngettext("%(count)s home", "%(count)s home", cardsHome),
      ngettext("%(count)s move", "%(count)s moves", moves),
    ].join(" · ");
    this.#board?.show(this.timeline.sceneAt(this.#index));
  }
}
