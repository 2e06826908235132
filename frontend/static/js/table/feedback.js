/** Speaks and sounds what happens at the table. */

import { afterPaint } from "../board/card-layer.js";
import { announce } from "../site/announce.js";
import { playSound, soundOf } from "../site/sound.js";
import { describeReveals, describeStanding, describeStep, describeUndo } from "./narration.js";

/** @import {Snapshot} from "./session.js" */

const SETTLE_MS = 100;

/** @param {import("./table.js").Table} table */
export function giveFeedback(table) {
  let known = table.session.snapshot;
  let dismissNotice = () => {};
  let settling = 0;
  table.watch((event) => {
    if (event.type === "refused") return table.refuse(event.message);
    if (event.type !== "change" || event.cause === "move") dismissNotice();
    if (event.type !== "change") {
      // It may arrive while nobody is looking, so it stays until the next move.
      dismissNotice = table.say({ text: event.message });
      return;
    }
    const [before, now] = [known, table.session.snapshot];
    known = now;
    if (table.stage.finishing || document.hidden) return;
    if (event.cause === "sync") {
      // Going back, or catching up, brings many positions: only the last is worth saying.
      clearTimeout(settling);
      settling = setTimeout(() => tell("sync", before, now), SETTLE_MS);
      return;
    }
    // Speech and sound wait for the frame in which the cards start to move.
    afterPaint(() => tell(event.cause, before, now));
  });
}

/** @param {import("./session.js").Cause} cause @param {Snapshot} before @param {Snapshot} now */
function tell(cause, before, now) {
  if (!now.view) return;
  if (cause === "sync" && now.connection !== "ended") announce(describeStanding(now));
  if (!before.view) return;
  if (cause === "move" && now.last) {
    announce(describeStep(before.view, now.view, now.last));
    playSound(soundOf(now.last));
  } else if (cause === "undo" && before.last) {
    announce(describeUndo(before.last));
    playSound("move");
  } else if (cause === "reveal") {
    const revealed = describeReveals(before.view, now.view);
    if (revealed) announce(revealed);
  }
}
