/** Small pieces that the pages of races share. */

import { el } from "../site/dom.js";
import { once } from "../site/once.js";
import { sharedUrl, shareLink } from "../site/share.js";

/** @param {string} id An element that the page's template is sure to have. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Shows a notice, or hides it if the text is empty. @param {HTMLElement} notice @param {string} text */
export function tell(notice, text) {
  notice.hidden = !text;
  notice.textContent = text;
}

/** @param {string} key @param {string} label @param {() => unknown} work */
export function button(key, label, work, look = "") {
  const attributes = {
    class: `button ${look}`,
    "data-key": key,
    onclick: once(work, { key: `${key} ${label}` }),
  };
  return el("button", attributes, label);
}

/** @param {string} label @param {string} href */
export function linkButton(label, href, look = "") {
  return el("a", { class: `button ${look}`, href, "data-key": href }, label);
}

/** A filled or a hollow dot, with its meaning in words. @param {boolean} connected */
export function presence(connected) {
  const title = connected ? "Connected" : "Not connected";
  const look = connected ? "presence here" : "presence";
  return el("span", { class: look, role: "img", "aria-label": title, title });
}

/** @type {Record<string, string>} */
const ENDINGS = { won: "All home", resigned: "Stopped", closed: "Out of time" };

/** @param {import("./types.js").Runner} runner */
export function endingBadge({ status }) {
  const look = status === "won" ? "badge success" : "badge";
  return status in ENDINGS && el("span", { class: look }, ENDINGS[status]);
}

/** @param {import("./types.js").Race} race @param {string | null} name */
export const seatOf = (race, name) => race.standings.find(({ player }) => player === name);

/** "Ada", "Ada and Ben", "Ada, Ben and Cy". @param {string[]} names */
export const listNames = (names) => new Intl.ListFormat("en-GB").format(names);

/** An address to read, select or share. @param {string} path @param {string} label */
export function linkField(path, label) {
  const field = el("input", {
    readonly: true,
    value: sharedUrl(path),
    "aria-label": label,
    onfocus: ({ target }) => target.select(),
  });
  const share = button("share", "Share the link", () => shareLink(path));
  return el("div", { class: "field" }, field, share);
}

/** What shows that the deal was fixed before play. @param {import("./types.js").Race} race */
export function dealProof({ fingerprint, seed }) {
  const later = "The seed is published when the race ends.";
  return [
    el("p", null, "The SHA-256 of its seed’s 32 bytes: ", el("code", null, fingerprint)),
    el("p", null, seed ? ["The seed: ", el("code", null, seed)] : later),
  ];
}
