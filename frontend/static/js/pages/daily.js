/** A day's page. */

import { showCountdown } from "../daily/countdown.js";
import { offerToCompare } from "../daily/friends.js";
import { resultParts } from "../daily/result.js";
import { mountStandings } from "../daily/standings.js";
import { tellResult } from "../results/result.js";
import { byId, el, pageData, redraw } from "../site/dom.js";

const host = document.getElementById("my-result");
const compare = document.getElementById("compare");
const standings = byId("standings");
const posted = pageData("result");

/** @param {Partial<import("../daily/place.js").Placed>} [placed] */
function showResult(placed) {
  if (!host) return;
  const status = posted.won ? "won" : "resigned";
  const { headline, reason } = tellResult({ ...posted, mode: "daily", status, score: posted });
  const why = reason && el("p", { class: posted.struck ? "notice error" : "notice" }, reason);
  const result = { ...posted, ...placed, shown: standings.dataset.club };
  redraw(host, el("h2", null, headline), why, resultParts(result));
}

showCountdown();
showResult();
if (compare) offerToCompare(compare);
mountStandings(standings, pageData("board"), (board) => {
  const ownTable = posted?.kind === "program" ? "programs" : "people";
  if (board.kind !== "day" || board.players !== ownTable) return;
  // The result was posted in another tab, or staff have struck or restored it.
  if (!(board.me ?? board.would_place) !== !(posted?.place ?? posted?.would_place))
    location.reload();
  else showResult({ place: board.me?.place, would_place: board.would_place, clubs: board.clubs });
});
