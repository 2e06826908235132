/** The coach at a player's elbow. It hears of a move once that is made, and so delays none. */

import { explain } from "../site/failures.js";
import { isPlayable } from "../table/session.js";
import { gettext } from "../words/i18n.js";
import { consult, isConsulting, rewind } from "./consultation.js";
import { nameMove } from "./words.js";

/** @import {Game} from "./plugin.js" */
/** @import {Table} from "../table/table.js" */

/** Nothing is asked while moves come faster than this. */
const SETTLE_MS = 150;
/** A failure is mentioned once, and not again at every move. */
let hasFailed = false;

/** @param {Table} table @param {Game} game */
export async function checkLastMove(table, game) {
  if (isConsulting(table) || !isPlayable(table.session.snapshot)) return;
  const talk = consult(table, game);
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  /** @type {{line: string[], reason: string} | null} */
  const answer = await talk
    .ask("objection", () => {})
    .catch((error) => {
      const text = `${gettext("The coach missed that move.")} ${explain(error).text}`;
      if (!hasFailed) consult(table, game).say({ text });
      hasFailed = true;
    });
  if (answer) hasFailed = false;
  if (!answer?.line.length) return talk.end();
  const takeBack = () => rewind(table, game, 1).catch((error) => table.fail(error));
  const show = async () => (await takeBack()) && guide(table, game, answer.line);
  const buttons = [
    { label: gettext("Show me"), run: show },
    { label: gettext("Take it back"), run: takeBack },
    { label: gettext("Play on"), run: talk.end },
  ];
  // A reason can name a column.
  table.board.configure({ numbered: true });
  talk.say({ text: answer.reason, buttons, sticky: true });
}

/** Points out each move in turn, while the player keeps to the line. @param {Table} table @param {Game} game @param {string[]} line */
function guide(table, game, [move, ...rest]) {
  const { view, rules } = table.session.snapshot;
  const talk = consult(table, game, ({ cause }) => {
    if (cause === "move" && table.session.snapshot.last?.move === move) guide(table, game, rest);
  });
  if (!view || !move) return talk.say({ text: gettext("That was the better line. Over to you.") });
  const play = { label: gettext("Play it"), run: () => table.play(move, { deliberate: true }) };
  talk.say({ text: nameMove({ view, rules }, move), buttons: [play] });
  table.stage.hint(move);
}
