import { openReview } from "../coach/review.js";
import { pageData } from "../site/dom.js";

const stored = pageData("reviewed");
openReview(stored);
if (!stored) addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
