/** Keeps a page's `data-offline` true. The service worker sets it on a page that it serves itself. */

const RETRY_MS = 5000;

/** @param {() => void} [onBack] Called when the server answers again. */
export function followConnection(onBack) {
  const { body } = document;
  let timer = setTimeout(check, RETRY_MS);

  async function check() {
    clearTimeout(timer);
    if (!body.hasAttribute("data-offline")) return;
    // A network does not prove that the server is there, so the server is asked.
    const signal = AbortSignal.timeout(2 * RETRY_MS);
    const answer = await fetch("/healthz", { signal, cache: "no-store" }).catch(() => null);
    clearTimeout(timer);
    if (answer?.ok) {
      body.removeAttribute("data-offline");
      onBack?.();
    } else {
      timer = setTimeout(check, RETRY_MS);
    }
  }

  addEventListener("online", check);
  addEventListener("offline", () => body.setAttribute("data-offline", ""));
  document.addEventListener("visibilitychange", () => document.hidden || check());
}
