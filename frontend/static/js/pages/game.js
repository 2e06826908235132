import { pageData } from "../site/dom.js";
import { mountOnlineTable } from "../sync/online-table.js";

mountOnlineTable(/** @type {HTMLElement} */ (document.getElementById("table")), pageData("game"));
