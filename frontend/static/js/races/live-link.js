/** The dialog in which a player turns the live link to a practice game on and off. */

import { linkField } from "../contests/parts.js";
import { api } from "../site/api.js";
import { openDialog } from "../site/dialog.js";
import { el, redraw } from "../site/dom.js";
import { button } from "../site/once.js";
import { gettext } from "../words/i18n.js";

const OFF = gettext(
  "Let friends watch this game as you play it. They see what you see, and cannot move.",
);
const ON = gettext(
  "Anyone with this link can watch, until you turn it off. It follows you to your next practice game.",
);

/** @param {string} gameId */
export async function openLiveLink(gameId) {
  const route = `/games/${gameId}/watch`;
  const body = el("div", { class: "stack" });

  /** @param {string} method */
  async function ask(method) {
    const { url } = await api(method, route);
    const toggle = url
      ? button("toggle", gettext("Turn the link off"), () => ask("DELETE"), "danger")
      : button("toggle", gettext("Turn the link on"), () => ask("POST"), "primary");
    redraw(
      body,
      el("p", null, url ? ON : OFF),
      url && linkField(url, gettext("The live link")),
      el("div", { class: "row" }, toggle),
    );
  }

  await ask("GET");
  openDialog({ title: gettext("Live link"), body });
}
