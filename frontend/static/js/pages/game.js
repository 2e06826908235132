import { addCoach } from "../coach/plugin.js";
import { pageData } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";

const game = pageData("game");
const table = mountOnlineTable(/** @type {HTMLElement} */ (document.getElementById("table")), game);
if (game.mode === "practice") addCoach(table, game.id);
