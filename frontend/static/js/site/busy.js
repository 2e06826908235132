/** A busy server turns a request away before beginning it, so any request can be sent again. */

const PATIENCE_MS = 120_000;

/**
 * @param {() => Promise<Response>} send
 * @param {() => void} [onBusy]
 * @returns {Promise<Response>} The last refusal, if the server stays busy for two minutes.
 */
export async function whenNotBusy(send, onBusy) {
  const giveUpAt = performance.now() + PATIENCE_MS;
  for (;;) {
    const response = await send();
    if (!response.headers.has("X-Busy") || performance.now() > giveUpAt) return response;
    onBusy?.();
    const seconds = Number(response.headers.get("Retry-After")) || 1;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
