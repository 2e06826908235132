/** The organiser's controls. Each names its round, so that two organisers cannot act twice. */

import { button } from "../contests/parts.js";
import { untilDealt } from "../contests/until-dealt.js";
import { confirmDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { gettext, ngettext } from "../words/i18n.js";
import { askFor, askForMoment } from "./asking.js";
import { showOrganisers, showRemoved } from "./organising-people.js";
import { isUnderWay } from "./status.js";
import { fieldSize } from "./words.js";

/** @typedef {import("./live.js").Live} Live */

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** What moves the tournament on. @param {Live} live */
export function mainControls(live) {
  const { status, round, url } = live.tournament;
  const screen = el(
    "a",
    { class: "button", href: `${url}/screen`, target: "_blank", "data-key": "screen" },
    gettext("Open the big screen"),
  );
  if (status === "finished") return [screen];
  if (isUnderWay(live.tournament)) {
    const label = gettext("End round %(number)s", { number: round });
    return [
      button("end", label, () => end(live, round)),
      button("extend", gettext("Extend the round"), () => extend(live)),
      screen,
    ];
  }
  const label = gettext("Start round %(number)s", { number: round + 1 });
  return [button("start", label, () => start(live, round + 1), "primary"), screen];
}

/** @param {Live} live */
export function otherControls(live) {
  const { status, weekly, following, next_round_at: next } = live.tournament;
  const isIdle = status === "waiting" || status === "between";
  /** @type {[unknown, string, (live: Live) => unknown, string?][]} */
  const controls = [
    [isIdle, gettext("Set a start time"), schedule],
    [
      isIdle && next,
      gettext("Clear the start time"),
      () => live.ask("schedule", { starts_at: null }),
    ],
    [weekly && !following && status === "waiting", gettext("Change the weekly time"), moveWeekly],
    [true, gettext("Organisers"), showOrganisers],
    [true, gettext("Removed players"), showRemoved],
    [weekly && !following, gettext("Stop repeating"), stopRepeating],
    [
      !["waiting", "finished"].includes(status),
      gettext("Finish the tournament now"),
      finish,
      "danger",
    ],
    [status !== "finished", gettext("Cancel the tournament"), cancel, "danger"],
  ];
  return controls.map(
    ([offered, label, act, look = ""]) =>
      Boolean(offered) && button(label, label, () => act(live), `small ${look}`),
  );
}

/** @param {Live} live @param {number} round */
async function start(live, round) {
  const { pace, players, days, next_deadline: planned } = live.tournament;
  const title = gettext("Start round %(number)s", { number: round });
  /** @param {string} [deadline] */
  const send = (deadline) =>
    untilDealt(
      () => live.ask("start-round", { round, deadline }),
      gettext("Getting a winnable deal ready. The round will start by itself."),
    );
  if (pace === "open") {
    const suggested = planned ? Date.parse(planned) : Date.now() + days * DAY_MS;
    return askForMoment({ title, label: gettext("Play by"), submit: title }, suggested, send);
  }
  const question = {
    title: gettext("Start round %(number)s?", { number: round }),
    message: ngettext(
      "%(count)s player has joined. The cards appear after a short countdown.",
      "%(count)s players have joined. The cards appear after a short countdown.",
      players,
    ),
    confirm: title,
    cancel: gettext("Wait"),
  };
  if (await confirmDialog(question)) await send();
}

/** @param {Live} live @param {number} round */
async function end(live, round) {
  const playing = ngettext(
    "%(count)s player has not finished.",
    "%(count)s players have not finished.",
    fieldSize(live) - (live.round?.finished ?? 0),
  );
  const warning = gettext("Every game counts as it stands, and the round cannot be opened again.");
  const question = {
    title: gettext("End round %(number)s now?", { number: round }),
    message: `${playing} ${warning}`,
    confirm: gettext("End round %(number)s", { number: round }),
    cancel: gettext("Wait"),
    danger: true,
  };
  if (await confirmDialog(question)) await live.ask("end-round", { round });
}

/** @param {Live} live */
function extend(live) {
  const { pace, closes_at: closes } = live.tournament;
  const title = gettext("Extend the round");
  if (pace === "open") {
    const question = { title, label: gettext("Play by"), submit: title };
    const suggested = Date.parse(closes ?? "") + DAY_MS;
    return askForMoment(question, suggested, (until) => live.ask("extend", { until }));
  }
  const question = {
    title,
    label: gettext("Minutes to add"),
    field: { type: "number", min: 1, max: 60, value: 5 },
    help: gettext("Everyone who is still playing gets them."),
    submit: title,
  };
  /** @param {string} minutes */
  const later = (minutes) => new Date(Date.parse(closes ?? "") + 60_000 * Number(minutes));
  return askFor(question, (minutes) => live.ask("extend", { until: later(minutes) }));
}

/** @param {Live} live */
function schedule(live) {
  const { next_round_at: next, round } = live.tournament;
  const question = {
    title: gettext("Set a start time"),
    label: gettext("Start of round %(number)s", { number: round + 1 }),
    submit: gettext("Set a start time"),
  };
  const suggested = next ? Date.parse(next) : Date.now() + HOUR_MS;
  return askForMoment(question, suggested, (moment) => live.ask("schedule", { starts_at: moment }));
}

/** @param {Live} live */
function moveWeekly(live) {
  const title = gettext("Change the weekly time");
  const question = {
    title,
    label: gettext("This week’s start, which later weeks keep"),
    submit: title,
  };
  const suggested = Date.parse(live.tournament.next_round_at ?? "") || Date.now() + HOUR_MS;
  return askForMoment(question, suggested, (moment) =>
    live.ask("schedule", { starts_at: moment, every_week: true }),
  );
}

/** @param {Live} live @param {string} verb @param {string} title @param {string} message */
async function afterConfirming(live, verb, title, message) {
  const question = { title, message, confirm: title, cancel: gettext("Go back"), danger: true };
  if (await confirmDialog(question)) await live.ask(verb);
}

/** @param {Live} live */
function finish(live) {
  const message = gettext(
    "The rounds played so far decide it, and no more are played. This cannot be undone.",
  );
  const round = isUnderWay(live.tournament)
    ? gettext("The round in play ends now, and its games count as they stand.")
    : "";
  return afterConfirming(
    live,
    "finish",
    gettext("Finish the tournament now"),
    `${round} ${message}`,
  );
}

/** @param {Live} live */
function cancel(live) {
  const repeat = live.tournament.weekly ? gettext("Next week’s still goes ahead.") : "";
  const message = `${gettext("Every game stops, and nobody wins. This cannot be undone.")} ${repeat}`;
  return afterConfirming(live, "cancel", gettext("Cancel the tournament"), message);
}

/** @param {Live} live */
function stopRepeating(live) {
  const message = gettext("This one goes ahead, and none follows it. This cannot be undone.");
  return afterConfirming(live, "stop-repeating", gettext("Stop repeating"), message);
}
