import { copyText, sharedUrl } from "../site/share.js";

for (const link of document.querySelectorAll("[data-invitation]")) {
  const url = sharedUrl(link.textContent ?? "");
  link.textContent = url;
  const button = link.closest("li")?.querySelector("button[type=button]");
  button?.addEventListener("click", () => copyText(url));
}
