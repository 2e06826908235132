/** Keeps the word "Offline." true. The service worker puts it on a page that it serves itself. */

const RETRY_MS = 10_000;

export function followConnection() {
  const { body } = document;
  let timer = 0;

  // A network does not prove that the server is there, so the server is asked.
  async function check() {
    clearTimeout(timer);
    if (!body.hasAttribute("data-offline")) return;
    const answer = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
    clearTimeout(timer);
    if (answer?.ok) body.removeAttribute("data-offline");
    else timer = setTimeout(check, RETRY_MS);
  }

  addEventListener("online", check);
  addEventListener("offline", () => body.setAttribute("data-offline", ""));
  document.addEventListener("visibilitychange", () => document.hidden || check());
  timer = setTimeout(check, RETRY_MS);
}
