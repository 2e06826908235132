/** A member's front page. */

import { showCountdown } from "../daily/countdown.js";
import { placeOf, tellPlace } from "../daily/place.js";
import { api } from "../site/api.js";
import { byId, pageData } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

showCountdown();

const placed = pageData("placed");
const found = placed && placeOf(placed);
if (found) {
  const place = tellPlace(found);
  byId("place").textContent = placed.is_today ? place : gettext("Yesterday: %(place)s", { place });
}

const host = document.getElementById("in-progress");
// The picture is an extra, so the page is whole without it.
if (host) showCards(host).catch(() => host.remove());

/** @param {HTMLElement} host */
async function showCards(host) {
  const [{ Board }, { Timeline }, replay] = await Promise.all([
    import("../board/board.js"),
    import("../replay/timeline.js"),
    api("GET", `/games/${host.dataset.game}/replay`),
  ]);
  const timeline = new Timeline(replay);
  new Board(host, { interactive: false }).show(timeline.sceneAt(timeline.frames.length - 1));
  host.addEventListener("click", () => location.assign(host.dataset.url ?? ""));
}
