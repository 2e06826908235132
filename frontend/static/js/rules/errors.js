/** The two ways to be wrong. Both messages are fit to show to a player. */

import { worded } from "./reasons.js";

class Refusal extends Error {
  forPlayer = true;

  /** @param {import("./reasons.js").Reason | string} reason a string is already translated */
  constructor(reason) {
    super(typeof reason === "string" ? reason : worded(reason));
    this.reason = reason;
  }
}

/** Text that names no move, deal or rules profile. */
export class BadNotation extends Refusal {}

/** A well-formed move that the position does not allow. */
export class IllegalMove extends Refusal {}
