import { addCoach } from "../coach/plugin.js";
import { openGuestTable } from "../guest/guest-table.js";
import { followConnection } from "../offline/connection.js";

openGuestTable(addCoach);
followConnection();
