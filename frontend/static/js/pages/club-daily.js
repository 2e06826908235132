/** A club's own table for the daily. */

import { byId } from "../contests/parts.js";
import { drawLeaderboard } from "../daily/leaderboard-table.js";
import { pageData } from "../site/dom.js";

const host = byId("daily-table");
drawLeaderboard(host, pageData("daily-data"), host.dataset.player ?? "");
