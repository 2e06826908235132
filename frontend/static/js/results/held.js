/** What a player is told of a result that was held for its pace. fair_play/_held.html says it too. */

import { gettext } from "../words/i18n.js";

/** @param {string} [contact] How to reach the host, if they have said. */
export function tellHeld(contact = globalThis.document?.body.dataset.contact) {
  const why = gettext(
    "These moves came faster than a person can play, so the result is kept off the people’s tables until staff have looked at it.",
  );
  const ask = contact
    ? gettext("If you played it yourself, ask the host to clear it: %(contact)s", { contact })
    : gettext("If you played it yourself, ask whoever runs this site to clear it.");
  return { headline: gettext("Result held"), reason: `${why} ${ask}` };
}
