/** Puts the coach on a table. This file is part of the first game's download; the rest is not. */

import { linkButton } from "../site/dom.js";
import { settings } from "../site/settings.js";
import { isOver, isPlayable, untilSaved } from "../table/session.js";
import { gettext } from "../words/i18n.js";
import { reviewAddress } from "./review-address.js";

/** @import {Table} from "../table/table.js" */
/** @import {GuestSession} from "../guest/game-store.js" */

/** @typedef {string | GuestSession} Game The id of a game on the server, or a guest's session. */

const BULB = "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
const SIGN =
  "M12 21a9 9 0 1 1 0-18 9 9 0 0 1 0 18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7m0 3v.01";
const SLOW_MS = 250;
const DIFFICULTIES = {
  easy: gettext("Winnable, easy: it forgives mistakes"),
  medium: gettext("Winnable, medium"),
  hard: gettext("Winnable, hard"),
};

/** Only practice and guest games have the coach. @param {Table} table @param {Game} game */
export function addCoach(table, game) {
  const whyNot = () => gettext("This game is not in play.");
  table.addAction({
    id: "hint",
    label: gettext("Hint"),
    icon: BULB,
    key: "h",
    toolbar: true,
    enabled: isPlayable,
    whyNot,
    run: () => askForHint(table, game),
  });
  table.addAction({
    id: "outlook",
    label: gettext("Can I still win?"),
    order: -2,
    icon: SIGN,
    key: "w",
    toolbar: "wide",
    enabled: isPlayable,
    whyNot,
    run: async () => (await import("./consultation.js")).showOutlook(table, game),
  });
  watchMoves(table, game);
  const records = () => import("./record-dialogs.js");
  async function review() {
    await untilSaved(table.session, "review");
    location.assign(reviewAddress(game));
  }
  table.addAction({ label: gettext("Review this game"), order: -2, enabled: isOver, run: review });
  table.addAction({
    label: gettext("Review so far, with the solver"),
    order: 1,
    enabled: (snapshot) => isPlayable(snapshot) && snapshot.moves > 0,
    run: review,
  });
  table.addAction({
    label: gettext("Export a record"),
    order: 2,
    async run() {
      const { openExport } = await records();
      await untilSaved(table.session, "record");
      await openExport(game);
    },
  });
  table.addAction({
    label: gettext("Import a record"),
    order: 2,
    run: async () => (await records()).openImport(),
  });
  table.addEndContent(({ moves }) =>
    moves > 0 ? linkButton(gettext("Review this game"), reviewAddress(game)) : null,
  );
  for (const [difficulty, label] of Object.entries(DIFFICULTIES)) {
    table.dealKinds.push({
      id: /** @type {keyof typeof DIFFICULTIES} */ (difficulty),
      label,
      pick: async (rules) => (await import("./winnable.js")).pickWinnable(rules, difficulty),
    });
  }
}

/** Has the coach check each move, while the player has that switched on. @param {Table} table @param {Game} game */
function watchMoves(table, game) {
  const say = table.speaker();
  const text = gettext(
    "The coach will speak up about a costly mistake, so the game counts as aided. You can switch this off in the menu.",
  );
  const remind = () =>
    say(settings.get("coach") && !isOver(table.session.snapshot) ? { text } : null);
  table.addAction({
    get label() {
      return settings.get("coach") ? gettext("Stop the warnings") : gettext("Warn me of mistakes");
    },
    order: -2,
    enabled: isPlayable,
    run() {
      settings.set("coach", !settings.get("coach"));
      remind();
    },
  });
  table.watch(async (event) => {
    if (isOver(table.session.snapshot)) say(null);
    if (event.type !== "change" || event.cause !== "move" || !settings.get("coach")) return;
    say(null);
    const { revision } = table;
    const { checkLastMove } = await import("./objections.js");
    if (table.revision === revision) checkLastMove(table, game);
  });
  remind();
}

/** Says that a hint is on its way, unless it comes at once or the position changes. @param {Table} table @param {Game} game */
async function askForHint(table, game) {
  const { revision } = table;
  const say = table.speaker();
  const timer = setTimeout(say, SLOW_MS, { text: gettext("Looking for a hint…") });
  const unwatch = table.watch(() => table.revision !== revision && done());
  function done() {
    clearTimeout(timer);
    unwatch();
    say(null);
  }
  await import("./consultation.js")
    .then(({ showHint }) => showHint(table, game, done))
    .finally(done);
}
