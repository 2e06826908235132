import { settings } from "./settings.js";

/** @typedef {"move" | "flip" | "deal" | "home" | "refuse" | "win"} SoundName */

/** Plays a sound if the player has turned sound on. @param {SoundName} name */
export function playSound(name) {
  if (!settings.get("sound")) return;
  // A browser with no audio plays on in silence.
  import("./synth.js").then((synth) => synth.play(name)).catch(() => {});
}
