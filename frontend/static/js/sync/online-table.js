/** A table for a game that the server keeps. Practice, daily and race pages all start here. */

import { UNKNOWN } from "../rules/cards.js";
import { announce, signInAddress } from "../site/announce.js";
import { linkButton } from "../site/dom.js";
import { createAndOpen } from "../site/once.js";
import { keepAwake } from "../site/wake-lock.js";
import { isOver } from "../table/session.js";
import { Table } from "../table/table.js";
import { gettext } from "../words/i18n.js";
import { FINAL_CLOSES } from "./link.js";
import { OnlineSession } from "./online-session.js";

/**
 * @typedef {{ranked: boolean, undo: "unlimited" | "since-reveal"}} Terms
 * @typedef {{id: string, rules: string, deal: string | null, title: string, terms: Terms}} Game
 */

/** A reconnection, or a wait for a card, that is shorter than this is not worth a message. */
const GRACE_MS = 1500;
const OFFLINE = gettext("The connection is lost, and we are trying again.");
const SLOW = gettext("The connection is slow, or lost.");
const UNTURNED = gettext("The new cards will turn over as soon as it is back.");
const KEPT = gettext("This browser keeps your unsent moves, and sends them when it can.");
const NOT_KEPT = gettext("Keep this page open: this browser cannot store your unsent moves.");

/**
 * @param {HTMLElement} host
 * @param {Game} game As the API sums it up.
 * @param {import("../table/table.js").TableOptions} [options] These override a practice game's own.
 */
export function mountOnlineTable(host, game, options = {}) {
  const { id, rules, deal, title, terms } = game;
  const limitedUndo = terms.undo === "since-reveal";
  const session = new OnlineSession({ id, rules, ranked: terms.ranked, limitedUndo });
  const table = new Table(host, session, { title, deal, ...optionsFor(game), ...options });
  table.signal.addEventListener("abort", () => session.close());
  explainConnection(table, session);
  const stayAwake = () =>
    keepAwake(id, terms.ranked && !table.signal.aborted && !isOver(session.snapshot));
  table.watch(stayAwake);
  table.signal.addEventListener("abort", stayAwake);
  /** @param {BeforeUnloadEvent} event */
  const warn = (event) => isLeavingCostly(session) && event.preventDefault();
  addEventListener("beforeunload", warn, { signal: table.signal });
  return table;
}

/** Kept moves are sent at the next visit, but a ranked game may end first. @param {OnlineSession} session */
function isLeavingCostly({ snapshot, isKept }) {
  const { pending, ranked, connection } = snapshot;
  return pending > 0 && (!isKept || (ranked && connection !== "ended"));
}

/** @param {Game} game @returns {import("../table/table.js").TableOptions} */
function optionsFor({ id, terms }) {
  if (terms.ranked) return { resignLabel: gettext("Finish and post my score") };
  return {
    onNewGame: (choice) => createAndOpen("/games", { ...choice, replaces: id }),
    onRestart: () => createAndOpen("/games", { same_deal_as: id }),
    newGameNote: gettext("This game stays in My games, to resume when you like."),
    actions: [{ label: gettext("My games"), run: () => location.assign("/games") }],
    endContent: () => linkButton(gettext("Watch the replay"), `/games/${id}/replay`),
  };
}

/** @param {Table} table @param {OnlineSession} session */
function explainConnection(table, session) {
  const say = table.speaker();
  let known = "";
  let isShown = false;
  let timer = 0;
  table.watch(() => {
    const trouble = troubleWith(session);
    if (known === (trouble?.text ?? "")) return;
    known = trouble?.text ?? "";
    clearTimeout(timer);
    if (isShown && !trouble) announce(gettext("Connected again."));
    const show = () => {
      isShown = trouble !== null;
      say(trouble && { ...trouble, sticky: true });
    };
    if (isShown || session.snapshot.connection === "ended") show();
    else if (trouble) timer = setTimeout(show, GRACE_MS);
  });
}

/** @param {OnlineSession} session @returns {import("../table/table.js").Message | null} */
function troubleWith({ snapshot: { connection, pending, view }, isKept, ending }) {
  const prospect = isKept ? KEPT : NOT_KEPT;
  if (connection === "ended") {
    const { text, buttons } = farewell(ending);
    return { text: pending > 0 ? `${text} ${prospect}` : text, buttons };
  }
  // Only the server knows a new card, and a dead link takes some seconds to be found out.
  const awaitsCards = view?.columns.some(({ up }) => up.includes(UNKNOWN));
  if (connection !== "offline") return awaitsCards ? { text: `${SLOW} ${UNTURNED}` } : null;
  return { text: [OFFLINE, ...(awaitsCards ? [UNTURNED] : []), prospect].join(" ") };
}

/** @param {OnlineSession["ending"]} ending @returns {import("../table/table.js").Message} */
function farewell({ code, reason }) {
  const myGames = [{ label: gettext("My games"), href: "/games" }];
  switch (code) {
    case FINAL_CLOSES.signedOut:
      return {
        text: gettext("You have been signed out. Sign in to carry on with this game."),
        buttons: [{ label: gettext("Sign in"), href: signInAddress() }],
      };
    case FINAL_CLOSES.tooMany:
      return {
        text: gettext(
          "Your account has too many tables open. Close some other tabs, then try again.",
        ),
        buttons: [{ label: gettext("Try again"), run: () => location.reload() }],
      };
    case FINAL_CLOSES.notFound:
      return { text: gettext("This game no longer exists."), buttons: myGames };
    default:
      return { text: reason || gettext("Your account may not play this game."), buttons: myGames };
  }
}
