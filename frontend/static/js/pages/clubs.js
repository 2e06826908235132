/** Every page about clubs. */

import { mountForms } from "../clubs/forms.js";
import { showMoments } from "../clubs/moments.js";
import { seasonTable } from "../clubs/season-table.js";
import { linkField } from "../contests/parts.js";
import { pageData } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

mountForms();
showMoments();

const season = document.getElementById("season-table");
season?.replaceChildren(seasonTable(pageData("season-data"), season.dataset.player || null));

const link = document.getElementById("invitation-link");
link?.replaceChildren(linkField(link.dataset.path ?? "", gettext("The club’s invitation link")));
if (location.hash === "#invitation") link?.closest("details")?.setAttribute("open", "");
