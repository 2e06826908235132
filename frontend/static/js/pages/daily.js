/** A day's page, the calendar and the leaderboards: each has some of these parts. */

import { showLocalTimes } from "../daily/countdown.js";
import { drawResult } from "../daily/result.js";
import { mountStandings } from "../daily/standings.js";
import { pageData } from "../site/dom.js";

const [result, standings, spread] = ["my-result", "standings", "spread"].map((id) =>
  document.getElementById(id),
);

showLocalTimes(document);
if (result) drawResult(result, pageData("result"));
if (standings && spread) mountStandings(standings, spread, pageData("board"), result !== null);
