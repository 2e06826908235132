/** "Can I still win?" Unlike a hint, the answer rests on cards that the player has not seen. */

import { plural } from "../site/format.js";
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

const SEES_ALL = "The solver sees every card, even the hidden ones.";
const VERDICTS = { winnable: "Yes.", lost: "No.", unknown: "Not known." };

/** @param {Table} table @param {import("./plugin.js").Game} game */
export async function showOutlook(table, game) {
  const talk = new Consultation(table, game);
  const buttons = [{ label: "Cancel", run: () => talk.end() }];
  /** @param {string} text */
  const wait = (text) => talk.say({ text, buttons, sticky: true });
  const searching = `Searching… ${SEES_ALL}`;
  wait(searching);
  /** @type {Outlook | null} */
  const outlook = await talk.ask("outlook", (job) => {
    if (job.result) wait(`${verdictOf(job.result)} Looking for the last winnable position…`);
    else wait(placeInQueue(job) ?? searching);
  });
  if (!outlook) return;
  const { position, last_winnable: last, line } = outlook;
  if (last === position) return offerWin(table, talk, `${verdictOf(outlook)} ${SEES_ALL}`, line);
  if (last === null) {
    const earlier = position > 0 ? " No win was found from earlier in the game." : "";
    return talk.say({ text: `${verdictOf(outlook)}${earlier} ${SEES_ALL}` });
  }
  const distance = plural(position - last, "move");
  const goBack = async () => {
    if (!(await rewind(table, position - last))) return;
    offerWin(table, new Consultation(table, game), "This position can be won.", line);
  };
  talk.say({
    text: `${verdictOf(outlook)} There was a win ${distance} ago. ${SEES_ALL}`,
    buttons: [{ label: `Go back ${distance}`, run: goBack }],
  });
}

/** @param {Outlook} outlook */
const verdictOf = ({ verdict, reason }) => `${VERDICTS[verdict]} ${reason}`;

/** @param {Table} table @param {Consultation} talk @param {string} text @param {string[]} line */
function offerWin(table, talk, text, line) {
  const buttons = [
    { label: "Play the win", run: () => table.playLine(line) },
    { label: "Show the first move", run: () => table.hint(line[0]) },
  ];
  talk.say({ text, buttons });
}
