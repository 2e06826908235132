/** Speaks and sounds what happens at the table. */

import { DEAL } from "../rules/moves.js";
import { announce, toast } from "../site/announce.js";
import { playSound } from "../site/sound.js";
import { describeReveals, describeStanding, describeStep, describeUndo } from "./narration.js";

/** @param {import("./table.js").Table} table */
export function giveFeedback(table) {
  let known = table.session.snapshot;
  table.watch((event) => {
    if (event.type === "refused") return table.refuse(event.message);
    if (event.type !== "change") return toast(event.message);
    const [before, now] = [known, table.session.snapshot];
    known = now;
    if (!now.view) return;
    if (event.cause === "sync" && now.connection !== "ended") announce(describeStanding(now));
    if (!before.view || table.stage.finishing) return;
    if (event.cause === "move" && now.last) {
      announce(describeStep(before.view, now.view, now.last));
      playSound(soundOf(now.last));
    } else if (event.cause === "undo" && before.last) {
      announce(describeUndo(before.last));
      playSound("move");
    } else if (event.cause === "reveal") {
      const revealed = describeReveals(before.view, now.view);
      if (revealed) announce(revealed);
    }
  });
}

/** @param {import("./session.js").Step} step */
function soundOf({ move, turned }) {
  if (move === DEAL) return "deal";
  if (!move.includes("-t")) return "home";
  return turned ? "flip" : "move";
}
