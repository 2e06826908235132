/** The client of every read-only socket: leaderboards, races, the lobby and watched games. */

import { FINAL_CLOSES, Link } from "../sync/link.js";
import { gettext } from "../words/i18n.js";

/** A reconnection quicker than this is not worth a message. */
const GRACE_MS = 1500;
const OFFLINE = gettext("The connection is lost, so this may be out of date. Trying again…");
const SIGNED_OUT = gettext("You have been signed out. Reload the page to carry on.");
const STOPPED = gettext("This has stopped updating. Reload the page to try again.");
/** By the `code` of a `gone` message, whose own words are English. @type {Record<string, string>} */
const GONE = {
  no_race: gettext("There is no such race. A room closes once everyone has left it."),
  no_standings: gettext("There are no standings at this address."),
  link_off: gettext("This live link has been turned off, or never existed."),
};
const NOT_FOUND = gettext("This no longer exists.");

/**
 * Returns the way to stop.
 * @param {string} path
 * @param {object} handlers
 * @param {(message: any) => void} handlers.onNews
 * @param {(trouble: string) => void} handlers.onTrouble Why the news has stopped. An empty text
 *   means that all is well again.
 * @param {(reason: string) => void} [handlers.onGone] What was followed no longer exists.
 * @param {() => boolean} [handlers.isUrgent] Whether to reconnect sooner.
 * @param {import("./clock.js").ServerClock} [handlers.clock]
 */
export function follow(path, { onNews, onTrouble, onGone = onTrouble, isUrgent, clock }) {
  let timer = 0;
  let refusal = "";
  const calm = () => {
    clearTimeout(timer);
    timer = 0;
  };
  const link = new Link(path, {
    onMessage(message) {
      if (message.now) clock?.set(message.now);
      if (message.type === "hello" || message.type === "pong") return;
      if (message.type === "refused") {
        refusal = message.message;
        return;
      }
      calm();
      refusal = "";
      onTrouble("");
      if (message.type === "gone") {
        link.close();
        return onGone(GONE[message.code] ?? NOT_FOUND);
      }
      onNews(message);
    },
    isUrgent,
    onDown() {
      timer ||= setTimeout(() => onTrouble(OFFLINE), GRACE_MS);
    },
    onEnd(code, turnedAway) {
      calm();
      const reason = turnedAway || refusal;
      if (code === FINAL_CLOSES.notFound) onGone(reason || STOPPED);
      else if (code === FINAL_CLOSES.signedOut) onTrouble(SIGNED_OUT);
      else onTrouble(`${reason} ${STOPPED}`.trim());
    },
  });
  return () => {
    calm();
    link.close();
  };
}
