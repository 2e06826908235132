/** The front page's list of tournaments that are waiting. */

import { showMoments } from "../clubs/moments.js";

showMoments();
