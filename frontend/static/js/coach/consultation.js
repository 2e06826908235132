/** What a player can ask the coach at a table: a hint, and “Can I still win?” */

import { UNKNOWN } from "../rules/cards.js";
import { api } from "../site/api.js";
import { settings } from "../site/settings.js";
import { isPlayable, untilSaved } from "../table/session.js";
import { gettext, ngettext } from "../words/i18n.js";
import { placeInQueue, runJob } from "./jobs.js";

/** @import {Game} from "./plugin.js" */
/** @import {Message, Table} from "../table/table.js" */

/** @type {WeakMap<Table, () => void>} */
const endCurrent = new WeakMap();
/** The tables on which the coach is playing a line. @type {WeakSet<Table>} */
const playing = new WeakSet();

/** @param {Table} table */
export const isConsulting = (table) => endCurrent.has(table) || playing.has(table);

/**
 * Begins one question about the position on a table, and ends any earlier one. It ends, with its
 * message, when the position changes.
 * @param {Table} table
 * @param {Game} game
 * @param {(change: import("../table/session.js").Change) => void} [onMovedOn] Told what ended it.
 */
export function consult(table, game, onMovedOn) {
  const life = new AbortController();
  const { signal } = life;
  const { revision } = table;
  const speak = table.speaker();
  endCurrent.get(table)?.();
  endCurrent.set(table, end);
  const unwatch = table.watch((event) => {
    if (table.revision === revision || signal.aborted) return;
    end();
    if (event.type === "change") onMovedOn?.(event);
  });
  table.signal.addEventListener("abort", end, { signal });

  /**
   * @param {"hint" | "objection" | "outlook"} kind
   * @param {(job: import("./jobs.js").Job) => void} onProgress
   * @returns {Promise<any>} The answer, or null if it came too late to matter.
   */
  async function ask(kind, onProgress) {
    // The server notes the help for its own games. A guest's is noted before any of it shows.
    const note = () =>
      typeof game === "string" || game.noteAid(kind === "outlook" ? "solver" : "hint");
    try {
      await untilSaved(table.session, "coach");
      if (signal.aborted) return null;
      const finished = await runJob(kind, typeof game === "string" ? game : game.save, {
        signal,
        onProgress: (job) => {
          if (job.result) note();
          onProgress(job);
        },
      });
      if (finished) note();
      return signal.aborted ? null : finished?.result;
    } catch (error) {
      end();
      throw error;
    }
  }

  /** @param {Message} message */
  const say = (message) => speak(signal.aborted ? null : message);

  function end() {
    if (signal.aborted) return;
    life.abort();
    endCurrent.delete(table);
    unwatch();
    speak(null);
    if (!table.signal.aborted) table.stage.hint(null);
  }

  return { ask, say, end };
}

/**
 * @param {Table} table
 * @param {Game} game
 * @param {() => void} onNews Called as the coach starts to speak for itself.
 */
export async function showHint(table, game, onNews) {
  const talk = consult(table, game);
  /** @type {{move: string | null, reason: string} | null} */
  const hint = await talk.ask("hint", (job) => {
    onNews();
    talk.say({ text: placeInQueue(job) ?? gettext("Looking for a hint…") });
  });
  if (!hint) return;
  const { move, reason } = hint;
  const { toolbar } = table;
  const button = move
    ? { label: gettext("Play it"), run: () => table.play(move, { deliberate: true }) }
    : { label: gettext("Can I still win?"), run: () => toolbar.run(toolbar.find("outlook")) };
  talk.say({ text: reason, buttons: [button] });
  table.stage.hint(move);
}

/**
 * @typedef {object} Outlook
 * @property {"winnable" | "lost" | "unknown"} verdict
 * @property {string} reason
 * @property {number} position
 * @property {number | null} last_winnable
 * @property {string[]} line
 */

const SEES_ALL = gettext("The solver sees every card, even the hidden ones.");
const CAN_BE_WON = gettext("This position can be won.");
const VERDICTS = {
  winnable: gettext("Yes."),
  lost: gettext("No."),
  unknown: gettext("Not known."),
};

/** Unlike a hint, this answer rests on cards that the player has not seen. @param {Table} table @param {Game} game */
export async function showOutlook(table, game) {
  const talk = consult(table, game);
  const buttons = [{ label: gettext("Cancel"), run: () => talk.end() }];
  /** @param {string} text */
  const wait = (text) => talk.say({ text, buttons, sticky: true });
  const searching = `${gettext("Searching…")} ${SEES_ALL}`;
  wait(searching);
  /** @type {Outlook | null} */
  const outlook = await talk.ask("outlook", (job) => {
    if (job.result)
      wait(`${verdictOf(job.result)} ${gettext("Looking for the last winnable position…")}`);
    else wait(placeInQueue(job) ?? searching);
  });
  if (!outlook) return;
  const { position, last_winnable: last, line } = outlook;
  if (last === position) return offerWin(table, game, `${verdictOf(outlook)} ${SEES_ALL}`, line);
  if (last === null) {
    const earlier = position > 0 ? ` ${gettext("No win was found from earlier in the game.")}` : "";
    return talk.say({ text: `${verdictOf(outlook)}${earlier} ${SEES_ALL}` });
  }
  const distance = position - last;
  const missed = ngettext(
    "There was a win %(count)s move ago.",
    "There was a win %(count)s moves ago.",
    distance,
  );
  const goBack = async () => {
    if (await rewind(table, game, distance)) offerWin(table, game, CAN_BE_WON, line);
  };
  const label = ngettext("Go back %(count)s move", "Go back %(count)s moves", distance);
  const run = () => goBack().catch((error) => table.fail(error));
  talk.say({ text: `${verdictOf(outlook)} ${missed} ${SEES_ALL}`, buttons: [{ label, run }] });
}

/** @param {Outlook} outlook */
const verdictOf = ({ verdict, reason }) => `${VERDICTS[verdict]} ${reason}`;

/**
 * The offer comes back for as long as the game keeps to the line.
 * @param {Table} table
 * @param {Game} game
 * @param {string} text
 * @param {string[]} line
 */
function offerWin(table, game, text, line) {
  if (line.length === 0 || !isPlayable(table.session.snapshot)) return;
  let shown = false;
  /** @param {import("../table/session.js").Change} change @param {number} played */
  const keepsToLine = ({ cause }, played) =>
    cause === "move" && table.session.snapshot.last?.move === line[played];
  const talk = consult(table, game, (change) => {
    if (shown && keepsToLine(change, 0)) offerWin(table, game, CAN_BE_WON, line.slice(1));
  });
  function show() {
    shown = true;
    table.stage.hint(line[0]);
  }
  async function play() {
    talk.end();
    const { revision } = table;
    let played = 0;
    const unwatch = table.watch((event) => {
      if (event.type === "change" && keepsToLine(event, played)) played += 1;
    });
    await playLine(table, line);
    unwatch();
    if (table.revision === revision + played) offerWin(table, game, CAN_BE_WON, line.slice(played));
  }
  const buttons = [
    { label: gettext("Play the win"), run: play },
    { label: gettext("Show the first move"), run: show },
  ];
  talk.say({ text, buttons, lasting: true });
}

/** The server takes back this many moves in one request. */
const BATCH = 100;
const LOOK_EVERY_MS = 20;

/**
 * Takes back many moves. One by one, each would wait for the server's answer to the last.
 * Returns false if the player stops it or steps in, or the connection is lost.
 * @param {Table} table
 * @param {Game} game
 * @param {number} count
 */
export async function rewind(table, game, count) {
  if (typeof game !== "string") {
    const left = game.save.moves.length - count;
    game.undo(count);
    return game.save.moves.length === left;
  }
  const session = /** @type {import("../sync/online-session.js").OnlineSession} */ (table.session);
  let stopped = false;
  const buttons = [{ label: gettext("Stop"), run: () => (stopped = true) }];
  const unwatch = table.watch((event) => {
    if (event.type === "change" && ["move", "undo", "end"].includes(event.cause)) stopped = true;
  });
  const isOff = () => stopped || table.signal.aborted || session.snapshot.connection !== "online";
  const first = session.seq;
  const say = table.speaker();
  try {
    for (let done = 0; done < count; done += BATCH) {
      const text = gettext("Going back: %(done)s of %(count)s.", { done, count });
      if (count > 1) say({ text, buttons, sticky: true });
      const batch = { seq: first + done + 1, count: Math.min(BATCH, count - done) };
      const { seq } = await api("POST", `/games/${game}/undo`, batch);
      while (session.seq < seq && !isOff()) {
        await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      }
      if (stopped || session.seq !== seq) return false;
    }
    return true;
  } finally {
    say(null);
    unwatch();
  }
}

const STEP_MS = 400;
/** Even with no animation, slow enough to follow, and inside the server's rate limit. */
const SHORTEST_STEP_MS = 80;

/**
 * Plays `moves` at a pace that can be followed. Any other change of position stops it.
 * @param {Table} table
 * @param {string[]} moves
 */
export async function playLine(table, moves) {
  const { session } = table;
  let stopped = false;
  const stop = { label: gettext("Stop"), run: () => (stopped = true) };
  const dismiss = table.say({ text: gettext("Playing the moves."), buttons: [stop], sticky: true });
  let { revision } = table;
  let played = 0;
  playing.add(table);
  while (played < moves.length && !stopped && !table.signal.aborted) {
    const { view } = session.snapshot;
    if (!view || !isPlayable(session.snapshot) || revision !== table.revision) break;
    if (!view.columns.some(({ up }) => up.includes(UNKNOWN))) {
      if (!view.legal.includes(moves[played])) break;
      session.play(moves[played++]);
      revision = table.revision;
    }
    const pause = Math.max(SHORTEST_STEP_MS, STEP_MS * settings.get("speed"));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  playing.delete(table);
  dismiss();
  return played === moves.length;
}
