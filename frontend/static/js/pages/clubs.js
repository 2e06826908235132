/** Every page about clubs. */

import { mountForms } from "../clubs/forms.js";
import { showMoments } from "../clubs/moments.js";
import { seasonTable } from "../clubs/season-table.js";
import { linkField } from "../contests/parts.js";
import { api } from "../site/api.js";
import { pageData } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

const LOOK_EVERY_MS = 3000;

mountForms();
showMoments();

const season = document.getElementById("season-table");
season?.replaceChildren(seasonTable(pageData("season-data"), season.dataset.player || null));

const link = document.getElementById("invitation-link");
link?.replaceChildren(linkField(link.dataset.path ?? "", gettext("The club’s invitation link")));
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
