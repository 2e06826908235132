import { UNKNOWN } from "../rules/cards.js";
import { settings } from "../site/settings.js";
import { gettext } from "../words/i18n.js";
import { isPlayable } from "./session.js";

const STEP_MS = 400;
/** Even with no animation, slow enough to follow, and inside the server's rate limit. */
const SHORTEST_STEP_MS = 80;

/**
 * Play `moves` at a pace that can be followed. Any other change of position stops it.
 * @param {import("./table.js").Table} table
 * @param {string[]} moves
 */
export async function playLine(table, moves) {
  const { session } = table;
  let stopped = false;
  const stop = { label: gettext("Stop"), run: () => (stopped = true) };
  const dismiss = table.say({ text: gettext("Playing the moves."), buttons: [stop], sticky: true });
  let { revision } = table;
  let played = 0;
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
  dismiss();
  return played === moves.length;
}
