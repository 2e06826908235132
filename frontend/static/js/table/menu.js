/** The table's menu: what decides this game, then what goes with it, then what is seldom needed. */

import { openDialog } from "../site/dialog.js";
import { el } from "../site/dom.js";
import { gettext } from "../words/i18n.js";

/** @typedef {import("./toolbar.js").Action} Action */

/** By the sign of an action's order. */
const GROUPS = [
  { name: "first", look: "button" },
  { name: "usual", look: "button quiet" },
  { name: "seldom", look: "button quiet small" },
];

/**
 * @param {string} title
 * @param {Action[]} actions
 * @returns {Promise<Action | null>}
 */
export async function chooseFromMenu(title, actions) {
  const listed = actions.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
  /** @type {(action: Action, look: string) => HTMLElement} */
  const item = (action, look) => {
    const index = listed.indexOf(action);
    return el(
      "button",
      { class: look, autofocus: index === 0, onclick: () => dialog.close(String(index)) },
      action.label,
      action.key && el("kbd", { "aria-hidden": true }, action.key.toUpperCase()),
    );
  };
  const groups = GROUPS.map(({ name, look }, place) => {
    const members = listed.filter(({ order = 0 }) => Math.sign(order) === place - 1);
    const items = members.map((action) => item(action, look));
    return items.length > 0 && el("div", { class: `table-menu-${name}` }, items);
  });
  const dialog = openDialog({
    title,
    body: el("div", { class: "table-menu" }, groups, siteLinks()),
  });
  const chosen = await dialog.closed;
  return chosen === null ? null : listed[Number(chosen)];
}

/** A phone on its side gives the site's header to the cards, so the way out is here. */
function siteLinks() {
  const header = document.querySelector(".site-header");
  if (!header || header.clientHeight > 0) return null;
  const links = [
    ...header.querySelectorAll("nav a, a.header-tool, .menu-items a[href='/account']"),
  ];
  return el(
    "nav",
    { class: "table-menu-site", "aria-label": gettext("Site") },
    el("a", { href: "/", translate: "no" }, header.querySelector(".brand span")?.textContent),
    links.map((link) => el("a", { href: link.getAttribute("href") }, link.textContent?.trim())),
  );
}
