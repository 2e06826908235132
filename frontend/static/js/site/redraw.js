import { el } from "./dom.js";

/**
 * Replaces a live region's content if it differs. The focus stays on the same `data-key`.
 * @param {HTMLElement} host
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} children
 */
export function redraw(host, ...children) {
  const fresh = el("div", null, ...children);
  if (fresh.innerHTML === host.innerHTML) return;
  const focused = host.querySelector(":focus")?.getAttribute("data-key");
  host.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const same = host.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  const next = same ?? host.querySelector("[data-key]");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
