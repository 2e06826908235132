import { openReview } from "../coach/review.js";
import { pageData } from "../site/dom.js";

const LAST_REVIEW = "rouge-noir.guest.review";

/** A game given after the `#` never reaches the server, so signing up comes back without it. */
function rememberGame() {
  try {
    if (location.hash.includes("=")) sessionStorage.setItem(LAST_REVIEW, location.hash);
    else history.replaceState(null, "", sessionStorage.getItem(LAST_REVIEW));
  } catch {
    // A browser that blocks storage blocks cookies too, and cannot sign in.
  }
}

const stored = pageData("reviewed");
if (!stored) rememberGame();
openReview(stored);
if (!stored) addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
