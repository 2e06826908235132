import { el } from "./dom.js";

/** For styles that only a part loaded on demand needs. @param {URL} address */
export function loadStyles(address) {
  document.head.append(el("link", { rel: "stylesheet", href: address.href }));
}
