import { addCoach } from "../coach/plugin.js";
import { GuestTable } from "../guest/guest-table.js";

new GuestTable(/** @type {HTMLElement} */ (document.querySelector(".guest")), addCoach);
