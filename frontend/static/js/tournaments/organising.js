/** The organiser's controls. Each names its round, so that two organisers cannot act twice. */

import { untilDealt } from "../contests/intent.js";
import { confirmDialog } from "../site/dialog.js";
import { linkButton } from "../site/dom.js";
import { button } from "../site/once.js";
import { gettext, ngettext } from "../words/i18n.js";
import { askFor, askForMoment, showOrganisers, showRemoved } from "./organiser-dialogs.js";
import { fieldSize, isUnderWay } from "./words.js";

/** @import {Live} from "./live.js" */

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** What moves the tournament on. @param {Live} live */
export function mainControls(live) {
  const { status, round, url } = live.tournament;
  const screen = linkButton(gettext("Open the big screen"), `${url}/screen`);
  screen.target = "_blank";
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
  const repeats = weekly && !following;

  /**
   * A button that looks the same is not redrawn, so `act` must read `live` afresh.
   * @param {string} title @param {() => unknown} act
   */
  const control = (title, act, look = "") => button(title, title, act, `small ${look}`);

  /** @param {string} title @param {() => string} label @param {object} [terms] */
  const scheduling = (title, label, terms) =>
    control(title, () => {
      const suggested = Date.parse(live.tournament.next_round_at ?? "") || Date.now() + HOUR_MS;
      return askForMoment(title, label(), suggested, (moment) =>
        live.ask("schedule", { starts_at: moment, ...terms }),
      );
    });

  /** @param {string} verb @param {string} title @param {(live: Live) => string} warning */
  function confirming(verb, title, warning, look = "danger") {
    const question = { title, confirm: title, cancel: gettext("Go back"), danger: true };
    const act = async () =>
      (await confirmDialog({ ...question, message: warning(live) })) && live.ask(verb);
    return control(title, act, look);
  }

  const clear = () => live.ask("schedule", { starts_at: null });
  const nextRound = () =>
    gettext("Start of round %(number)s", { number: live.tournament.round + 1 });
  const thisWeek = () => gettext("This week’s start, which later weeks keep");
  return [
    isIdle && scheduling(gettext("Set a start time"), nextRound),
    isIdle && next && control(gettext("Clear the start time"), clear),
    repeats &&
      status === "waiting" &&
      scheduling(gettext("Change the weekly time"), thisWeek, { every_week: true }),
    control(gettext("Organisers"), () => showOrganisers(live)),
    control(gettext("Removed players"), () => showRemoved(live)),
    repeats && confirming("stop-repeating", gettext("Stop repeating"), aboutStopping, ""),
    !["waiting", "finished"].includes(status) &&
      confirming("finish", gettext("Finish the tournament now"), aboutFinishing),
    status !== "finished" &&
      confirming("cancel", gettext("Cancel the tournament"), aboutCancelling),
  ];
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
    return askForMoment(title, gettext("Play by"), suggested, send);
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
    const suggested = Date.parse(closes ?? "") + DAY_MS;
    return askForMoment(title, gettext("Play by"), suggested, (until) =>
      live.ask("extend", { until }),
    );
  }
  const question = {
    title,
    label: gettext("Minutes to add"),
    field: { type: "number", min: 1, max: 60, value: 5 },
    help: gettext("Everyone who is still playing gets them."),
  };
  /** @param {string} minutes */
  const later = (minutes) => new Date(Date.parse(closes ?? "") + 60_000 * Number(minutes));
  return askFor(question, (minutes) => live.ask("extend", { until: later(minutes) }));
}

/** @param {Live} live */
function aboutFinishing({ tournament }) {
  const rest = gettext(
    "The rounds played so far decide it, and no more are played. This cannot be undone.",
  );
  const round = gettext("The round in play ends now, and its games count as they stand.");
  return isUnderWay(tournament) ? `${round} ${rest}` : rest;
}

/** @param {Live} live */
function aboutCancelling({ tournament }) {
  const repeat = tournament.weekly ? gettext("Next week’s still goes ahead.") : "";
  return `${gettext("Every game stops, and nobody wins. This cannot be undone.")} ${repeat}`;
}

const aboutStopping = () =>
  gettext("This one goes ahead, and none follows it. This cannot be undone.");
