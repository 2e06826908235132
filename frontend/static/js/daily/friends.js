/** "Compare with friends": one press makes a club, and shares a link to today's challenge in it. */

import { api } from "../site/api.js";
import { el, find } from "../site/dom.js";
import { once } from "../site/once.js";
import { share, sharedUrl } from "../site/share.js";
import { gettext } from "../words/i18n.js";

/** @param {HTMLElement} button With `data-invitation`, the club exists already. */
export function offerToCompare(button) {
  async function invite() {
    button.dataset.invitation ??= await makeClub();
    const url = sharedUrl(`${button.dataset.invitation}?next=/daily`);
    const text = gettext("Play today’s Rouge et Noir, and see how we compare.");
    button.textContent = gettext("Invite friends");
    await share({ text, url }, gettext("Link copied. Send it to your friends."));
  }
  button.addEventListener("click", once(invite));
}

/** Adds the club's tab, and gives its link. A reload would take the share sheet away. */
async function makeClub() {
  const { id, name, invitation_url } = await api("POST", "/my-clubs/friends");
  const tabs = find('[data-part="tables"]');
  tabs.prepend(el("a", { href: `?club=${id}#standings`, translate: "no" }, name));
  tabs.hidden = false;
  return invitation_url;
}
