/** A day's page, the calendar and the leaderboards: each has some of these parts. */

import { showComputers, waitForComputers } from "../daily/computers.js";
import { showCountdown } from "../daily/countdown.js";
import { drawResult } from "../daily/result.js";
import { mountStandings } from "../daily/standings.js";
import { showSuggestions } from "../daily/suggestions.js";
import { raceComputer } from "../races/starting.js";
import { pageData } from "../site/dom.js";

const [result, standings, spread] = ["my-result", "standings", "spread"].map((id) =>
  document.getElementById(id),
);
const computers = document.getElementById("computers");
const suggestions = document.getElementById("suggestions");

showCountdown(document);
if (result) drawResult(result, pageData("result"));
if (standings && spread) mountStandings(standings, spread, pageData("board"), result !== null);
if (computers) {
  const known = pageData("computer-results");
  if (known.length) showComputers(computers, known);
  else waitForComputers(computers, computers.dataset.day ?? "");
}
if (suggestions) {
  showSuggestions(suggestions, (level) => raceComputer("sprint", level), pageData("suggested"));
}
