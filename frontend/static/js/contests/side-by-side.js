/** Finished games of one deal, replayed on one timeline, with a chart of cards home. */

import { Board } from "../board/board.js";
import { replayControls } from "../replay/controls.js";
import { indexAt, interleave, Timeline } from "../replay/timeline.js";
import { api } from "../site/api.js";
import { drawChart } from "../site/chart.js";
import { el, fieldset } from "../site/dom.js";
import { explain } from "../site/failures.js";
import { formatClock } from "../site/format.js";
import { button } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";

/** @typedef {{id: string, name: string, isComputer?: boolean}} Entrant */
/** @typedef {ReturnType<typeof playerBoard>} Replay */

const SHOWN_AT_FIRST = 4;
const PACE = 5;
const TICK_SECONDS = [1, 5, 15, 30, 60, 120, 300, 600, 900, 1800];

/**
 * @param {HTMLElement} host
 * @param {Entrant[]} games
 * @param {string} [mine] A game that is always among those shown at first.
 */
export async function showSideBySide(host, games, mine) {
  const waiting = el("p", { class: "empty", role: "status" }, gettext("Fetching the replays…"));
  host.replaceChildren(waiting);
  try {
    const replays = (await Promise.all(games.map(replayOf))).flat();
    if (replays.length > 0) build(host, replays, mine);
    else host.replaceChildren();
  } catch (error) {
    const reason = el("p", null, explain(error).text);
    const again = button("again", gettext("Try again"), () => showSideBySide(host, games, mine));
    host.replaceChildren(el("div", { class: "notice error", role: "alert" }, reason, again));
  }
}

/** A banned player's game has none, as it is hidden. @param {Entrant} game */
async function replayOf(game) {
  const stored = await api("GET", `/games/${game.id}/replay`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  return stored ? [playerBoard(game, new Timeline(stored), !game.isComputer && stored.counts)] : [];
}

/** @param {HTMLElement} host @param {Replay[]} replays @param {string} [mine] */
function build(host, replays, mine) {
  const steps = interleave(replays.map(({ timeline }) => timeline));
  const times = steps.map(({ seconds }) => seconds);
  const [chartHost, controlsHost] = [el("div"), el("div", { class: "race-controls" })];
  const own = replays.filter(({ game }) => game.id === mine);
  const shown = [...new Set([...own, ...replays])].slice(0, SHOWN_AT_FIRST);
  const boards = el("div", { class: "grid race-boards" }, ...replays.map(({ element }) => element));
  host.replaceChildren(
    el(
      "section",
      { class: "panel stack race-replays", "aria-labelledby": "replays-title" },
      el("h2", { id: "replays-title" }, gettext("Side by side")),
      chartHost,
      replays.length > 2 && chooser(replays, shown),
      el("div", null, controlsHost, boards),
    ),
  );
  for (const replay of replays) replay.setShown(shown.includes(replay));

  const end = Math.max(1, times[times.length - 1]);
  const chart = drawChart(chartHost, {
    type: "step",
    label: gettext("Cards home over time"),
    x: { label: gettext("Time"), min: 0, max: end, ticks: clockTicks(end), format: formatClock },
    y: { label: gettext("Cards home"), min: 0 },
    series: replays.map(({ game, timeline }) => ({
      name: game.name,
      points: timeline.homePoints(),
    })),
    height: 200,
    onSelect: (seconds) => controls.seek(indexAt(times, seconds)),
  });
  const controls = replayControls(controlsHost, {
    times,
    speed: PACE,
    onChange(step) {
      for (const [index, replay] of replays.entries()) replay.show(steps[step].indexes[index]);
      chart.select(times[step]);
    },
    describe(step) {
      const { game, indexes } = steps[step];
      if (game === null) return replays[0].timeline.describe(0);
      const move = replays[game].timeline.describe(indexes[game]);
      return gettext("%(name)s: %(move)s", { name: replays[game].game.name, move });
    },
  });
}

/** A few round times, such as every five minutes. @param {number} end */
function clockTicks(end) {
  const step = TICK_SECONDS.find((seconds) => end / seconds < 6) ?? 3600 * Math.ceil(end / 18_000);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

/** @param {Replay[]} replays @param {Replay[]} shown */
function chooser(replays, shown) {
  const boxes = replays.map((replay) => {
    const box = el("input", {
      type: "checkbox",
      checked: shown.includes(replay),
      onchange: ({ target }) => replay.setShown(target.checked),
    });
    return el("label", { class: "check" }, box, replay.game.name);
  });
  return fieldset(gettext("Boards to show"), el("div", { class: "row" }, boxes));
}

/**
 * One player's board, which is drawn only while it is shown.
 * @param {Entrant} game @param {Timeline} timeline @param {boolean} hasGhost
 */
function playerBoard(game, timeline, hasGhost) {
  const { id, name } = game;
  const figures = el("span", { class: "muted" });
  const host = el("div", { class: "race-board" });
  const link = el("a", { href: `/games/${id}/replay` }, name);
  const race = {
    href: `/races/ghost/${id}`,
    "aria-label": gettext("Race the ghost: %(name)s", { name }),
  };
  const ghost = hasGhost && el("a", race, gettext("Race the ghost"));
  const caption = el(
    "figcaption",
    { class: "row baseline small" },
    el("b", null, link),
    figures,
    ghost,
  );
  const element = el("figure", { "data-game": id }, caption, host);
  /** @type {Board | undefined} */
  let board;
  let frame = 0;

  /** @param {boolean} isShown */
  function setShown(isShown) {
    element.hidden = !isShown;
    draw(frame);
  }

  /** @param {number} index */
  function draw(index) {
    frame = index;
    if (element.hidden) return;
    const { cardsHome, moves } = timeline.frames[index];
    figures.textContent = [
      ngettext("%(count)s home", "%(count)s home", cardsHome),
      ngettext("%(count)s move", "%(count)s moves", moves),
    ].join(" · ");
    board ??= new Board(host, {
      interactive: false,
      label: gettext("Board of %(name)s", { name }),
    });
    board.show(timeline.sceneAt(index));
  }

  const show = (/** @type {number} */ index) => index !== frame && draw(index);
  return { game, timeline, element, setShown, show };
}
