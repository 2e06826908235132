import { gettext } from "../words/i18n.js";
import { el } from "./dom.js";

/** The line that follows a guest's result. Null for anyone else. */
export function keepOffer() {
  if (!document.body.hasAttribute("data-guest")) return null;
  const href = `/accounts/signup/?next=${encodeURIComponent(location.pathname + location.search)}`;
  return el(
    "p",
    { class: "help keep-offer" },
    gettext("You are playing as a guest."),
    " ",
    el("a", { href, "data-key": "keep" }, gettext("Keep my account")),
  );
}
