/** Every page about clubs. */

import { mountForms } from "../clubs/forms.js";
import { linkField } from "../contests/parts.js";
import { standingsTable } from "../contests/standings-table.js";
import { drawLeaderboard } from "../daily/leaderboard-table.js";
import { api } from "../site/api.js";
import { pageData } from "../site/dom.js";
import { formatNumber } from "../site/format.js";
import { gettext, pgettext } from "../words/i18n.js";

/**
 * @typedef {import("../contests/standings-table.js").Ranked
 *   & {points: number, played: number, wins: number}} SeasonRow
 */

/** @type {import("../contests/standings-table.js").Column<SeasonRow>[]} */
const COLUMNS = [
  [gettext("Points"), ({ points }) => formatNumber(points), "number score"],
  [pgettext("tournaments", "Played"), ({ played }) => formatNumber(played)],
  [gettext("Wins"), ({ wins }) => formatNumber(wins)],
];

const LOOK_EVERY_MS = 3000;

mountForms();

const daily = document.getElementById("daily-table");
if (daily) drawLeaderboard(daily, pageData("daily-data"), daily.dataset.player ?? "");

const season = document.getElementById("season-table");
if (season) {
  const { number, entries: rows, me: own } = pageData("season-data");
  const label = gettext("Season %(number)s", { number });
  const viewer = season.dataset.player || null;
  season.replaceChildren(standingsTable({ label, rows, columns: COLUMNS, viewer, own }));
}

const link = document.getElementById("invitation-link");
link?.replaceChildren(linkField(link.dataset.path ?? "", gettext("The club’s invitation link")));
link?.querySelector("button")?.classList.toggle("primary", link.hasAttribute("data-main"));
if (location.hash === "#invitation") link?.closest("details")?.setAttribute("open", "");

/** Another organiser, or this one on another device, may have renewed the link. */
async function reloadIfRenewed() {
  if (!link || document.hidden || !link.closest("details")?.open) return;
  const club = await api("GET", `/clubs/${link.dataset.club}`).catch(() => null);
  if (!club || club.invitation_url === link.dataset.path) return;
  history.replaceState(null, "", "#invitation");
  location.reload();
}

if (link) setInterval(reloadIfRenewed, LOOK_EVERY_MS);
