import { addCoach } from "../coach/plugin.js";
import { followConnection } from "../guest/connection.js";
import { GuestTable } from "../guest/guest-table.js";

new GuestTable(/** @type {HTMLElement} */ (document.querySelector(".guest")), addCoach);
followConnection();
