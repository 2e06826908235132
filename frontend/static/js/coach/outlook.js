/** "Can I still win?" Unlike a hint, the answer rests on cards that the player has not seen. */

import { isPlayable } from "../table/session.js";
import { gettext, ngettext } from "../words/i18n.js";
import { Consultation } from "./consultation.js";
import { placeInQueue } from "./jobs.js";
import { rewind } from "./rewind.js";

/**
 * @typedef {import("../table/table.js").Table} Table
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

/** @param {Table} table @param {import("./plugin.js").Game} game */
export async function showOutlook(table, game) {
  const talk = new Consultation(table, game);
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
  talk.say({
    text: `${verdictOf(outlook)} ${missed} ${SEES_ALL}`,
    buttons: [
      {
        label: ngettext("Go back %(count)s move", "Go back %(count)s moves", distance),
        run: () => goBack().catch((error) => table.fail(error)),
      },
    ],
  });
}

/** @param {Outlook} outlook */
const verdictOf = ({ verdict, reason }) => `${VERDICTS[verdict]} ${reason}`;

/**
 * The offer comes back for as long as the game keeps to the line.
 * @param {Table} table
 * @param {import("./plugin.js").Game} game
 * @param {string} text
 * @param {string[]} line
 */
function offerWin(table, game, text, line) {
  if (line.length === 0 || !isPlayable(table.session.snapshot)) return;
  let shown = false;
  /** @param {import("../table/session.js").Change} change @param {number} played */
  const keepsToLine = ({ cause }, played) =>
    cause === "move" && table.session.snapshot.last?.move === line[played];
  const talk = new Consultation(table, game, (change) => {
    if (shown && keepsToLine(change, 0)) offerWin(table, game, CAN_BE_WON, line.slice(1));
  });
  function show() {
    shown = true;
    table.hint(line[0]);
  }
  async function play() {
    talk.end();
    const { revision } = table;
    let played = 0;
    const unwatch = table.watch((event) => {
      if (event.type === "change" && keepsToLine(event, played)) played += 1;
    });
    await table.playLine(line);
    unwatch();
    if (table.revision === revision + played) offerWin(table, game, CAN_BE_WON, line.slice(played));
  }
  const buttons = [
    { label: gettext("Play the win"), run: play },
    { label: gettext("Show the first move"), run: show },
  ];
  talk.say({ text, buttons, lasting: true });
}
