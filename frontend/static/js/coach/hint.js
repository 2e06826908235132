import { gettext } from "../words/i18n.js";
import { Consultation } from "./consultation.js";
import { placeInQueue } from "./jobs.js";

/**
 * @param {import("../table/table.js").Table} table
 * @param {import("./plugin.js").Game} game
 * @param {() => void} onNews Called as the coach starts to speak for itself.
 */
export async function showHint(table, game, onNews) {
  const talk = new Consultation(table, game);
  /** @type {{move: string | null, reason: string} | null} */
  const hint = await talk.ask("hint", (job) => {
    onNews();
    talk.say({ text: placeInQueue(job) ?? gettext("Looking for a hint…") });
  });
  if (!hint) return;
  const { move, reason } = hint;
  const button = move
    ? { label: gettext("Play it"), run: () => table.play(move, { deliberate: true }) }
    : {
        label: gettext("Can I still win?"),
        run: () => table.toolbar.run(table.toolbar.find("outlook")),
      };
  talk.say({ text: reason, buttons: [button] });
  table.hint(move);
}
