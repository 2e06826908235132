/** Gives a new account the tries that were made in this browser before it. */

import { api } from "../site/api.js";
import { Slot } from "../site/slot.js";
import { browserTries } from "./referees.js";

/** @type {Slot<{sent: string[], doneFor: string}>} No try goes to two accounts. */
const slot = new Slot("rouge-noir.puzzles.brought", 1, ({ sent, doneFor }) => ({
  sent: [...sent],
  doneFor,
}));
/** The puzzle is gone, the account has its own try, or the moves cannot be played. */
const NEVER_TAKEN = [404, 409, 422];

/** @type {Promise<void> | undefined} */
let bringing;

/** After a failure, the next page goes on from there. */
export function bringPuzzlesAlong() {
  const { signedIn, beganBy } = document.body.dataset;
  if (signedIn && beganBy === "sign-up") bringing ??= bring(signedIn).catch(() => {});
  return bringing;
}

/** The server checks and rates each try like any other. @param {string} account */
async function bring(account) {
  const { sent, doneFor } = slot.read().value ?? { sent: [], doneFor: "" };
  if (doneFor === account) return;
  for (const [id, { moves, solved }] of Object.entries(browserTries())) {
    if (sent.includes(id) || (solved === null && moves.length === 0)) continue;
    const line = { moves, give_up: solved === false };
    await api("POST", `/puzzles/${id}/moves`, line).catch((error) => {
      if (!NEVER_TAKEN.includes(error.status)) throw error;
    });
    sent.push(id);
    slot.write({ sent, doneFor });
  }
  slot.write({ sent, doneFor: account });
}
