import { api } from "../site/api.js";
import { leaveFor } from "../site/once.js";
import { playAsGuest } from "./guest-game.js";

/**
 * Starts practice from a moment of the reviewed game, and goes to its table.
 * @param {import("./review-pane.js").Reviewed} reviewed
 * @param {import("./review-viewer.js").Moment} moment
 */
export async function carryOn({ id, deal, rules, moves }, moment) {
  const aids = [/** @type {const} */ ("solver")];
  const kept = [...moves.slice(0, moment.position), ...moment.line];
  const game = deal === null ? null : { deal, rules, moves: kept, aids };
  if (document.body.hasAttribute("data-signed-in")) {
    const fresh = { ...game, source: "position" };
    const [path, body] = id ? [`/games/${id}/carry-on`, moment] : ["/games", fresh];
    await leaveFor((await api("POST", path, body)).url);
  } else if (game) await playAsGuest({ ...game, kept: kept.length });
  else location.assign(`/accounts/login/?next=${encodeURIComponent(location.pathname)}`);
}
