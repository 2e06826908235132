import { badge, byId, el } from "../site/dom.js";
import { button } from "../site/once.js";
import { sharedUrl, shareLink } from "../site/share.js";
import { gettext, pgettext, sentence } from "../words/i18n.js";

/** @typedef {{fingerprint: string | null, seed: string | null}} Proof */

/** A copy of what a `<template>` holds. @param {string} id */
export const fromTemplate = (id) =>
  /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);

/** Shows a notice, or hides it if the text is empty. @param {HTMLElement} notice @param {string} text */
export function tell(notice, text) {
  notice.hidden = !text;
  notice.textContent = text;
}

/** A filled or a hollow dot, with its meaning in words. @param {boolean} connected */
export function presence(connected) {
  const title = connected ? gettext("Connected") : gettext("Not connected");
  const look = connected ? "presence here" : "presence";
  return el("span", { class: look, role: "img", "aria-label": title, title });
}

/** @type {Record<string, string>} */
const ENDINGS = {
  won: gettext("All home"),
  resigned: pgettext("racer", "Stopped"),
  closed: gettext("Out of time"),
};

/** @param {import("./lead.js").Runner} runner */
export function endingBadge({ status, struck, stopped_early: early }) {
  if (struck) return badge(pgettext("one game", "Struck"));
  const look = status === "won" ? "success" : "";
  return status in ENDINGS && badge(ENDINGS[early ? "resigned" : status], look);
}

/** An address to read, select or share. @param {string} path @param {string} label */
export function linkField(path, label) {
  const field = el("input", {
    readonly: true,
    value: sharedUrl(path),
    "aria-label": label,
    onfocus: ({ target }) => target.select(),
  });
  const share = button("share", gettext("Share the link"), () => shareLink(path));
  return el("div", { class: "field" }, field, share);
}

/** What shows that the deal was fixed before play. @param {Proof} race */
export function dealProof(race, later = gettext("The seed is published when the race ends.")) {
  const seed = race.seed ? gettext("The seed: %(code)s") : later;
  const hashed = gettext("The SHA-256 of its seed’s 32 bytes: %(code)s");
  /** @param {string} text @param {string | null} code */
  const line = (text, code) => el("p", null, sentence(text, { code: el("code", null, code) }));
  return [line(hashed, race.fingerprint), line(seed, race.seed)];
}

/** @param {Proof} round @param {string} [later] @param {boolean} [open] */
export function proofDetails(round, later, open = false) {
  const summary = el("summary", null, gettext("Check the deal"));
  return el("details", { class: "race-proof muted", open }, summary, dealProof(round, later));
}
