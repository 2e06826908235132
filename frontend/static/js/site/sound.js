import { showFailure } from "./announce.js";
import { isFailedImport } from "./failures.js";
import { settings } from "./settings.js";

/** @typedef {"move" | "flip" | "deal" | "home" | "refuse" | "win"} SoundName */

let isMissing = false;

/** Plays a sound if the player has turned sound on. @param {SoundName} name */
export function playSound(name) {
  if (!settings.get("sound") || isMissing) return;
  import("./synth.js")
    .then((synth) => synth.play(name))
    .catch((error) => {
      // A browser with no audio plays on in silence.
      isMissing = isFailedImport(error);
      if (isMissing) showFailure(error);
    });
}

/** @param {{move: string, turned?: boolean}} step */
export function soundOf({ move, turned }) {
  if (move === "deal") return "deal";
  if (!move.includes("-t")) return "home";
  return turned ? "flip" : "move";
}
