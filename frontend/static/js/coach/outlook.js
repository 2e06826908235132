/** "Can I still win?" Unlike a hint, the answer rests on cards that the player has not seen. */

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
  if (last === position) return offerWin(table, talk, `${verdictOf(outlook)} ${SEES_ALL}`, line);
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
    if (!(await rewind(table, distance))) return;
    offerWin(table, new Consultation(table, game), gettext("This position can be won."), line);
  };
  talk.say({
    text: `${verdictOf(outlook)} ${missed} ${SEES_ALL}`,
    buttons: [
      {
        label: ngettext("Go back %(count)s move", "Go back %(count)s moves", distance),
        run: goBack,
      },
    ],
  });
}

/** @param {Outlook} outlook */
const verdictOf = ({ verdict, reason }) => `${VERDICTS[verdict]} ${reason}`;

/** @param {Table} table @param {Consultation} talk @param {string} text @param {string[]} line */
function offerWin(table, talk, text, line) {
  const buttons = [
    { label: gettext("Play the win"), run: () => table.playLine(line) },
    { label: gettext("Show the first move"), run: () => table.hint(line[0]) },
  ];
  talk.say({ text, buttons });
}
