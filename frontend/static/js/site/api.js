import { explain } from "./failures.js";

const TIMEOUT_MS = 30_000;
const PATIENCE_MS = 120_000;

/** A failed request. `status` is 0 when the server was not reached; `retryAfter` is in seconds. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} [sentence] The server's own, if it is written for a player.
   * @param {number | null} [retryAfter]
   */
  constructor(status, sentence, retryAfter = null) {
    super(sentence ?? explain({ status }).text);
    this.forPlayer = sentence !== undefined;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/** Whether the server is away or in trouble, so a later try may work. @param {unknown} error */
export const isOutage = (error) =>
  error instanceof ApiError && (error.status === 0 || error.status >= 500);

/**
 * Calls the site's API and returns its answer: JSON, or the text of a plain-text one.
 * @param {string} method
 * @param {string} path either "/games" or "/api/v1/games"
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const send = () =>
    fetch(path.startsWith("/api/") ? path : `/api/v1${path}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        "X-CSRFToken": csrfToken(),
      },
      body: body === undefined ? null : JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  const response = await whenNotBusy(send).catch(() => {
    throw new ApiError(0);
  });
  if (response.status === 204) return null;
  const { ok, status, headers } = response;
  const isText = ok && headers.get("Content-Type")?.startsWith("text/plain");
  const answer = await (isText ? response.text() : response.json()).catch(() => undefined);
  if (ok && answer !== undefined) return answer;
  // An answer that was cut short, or a Wi-Fi sign-in page in its place.
  if (ok) throw new ApiError(0);
  const sentence = headers.has("X-For-Player") ? answer?.detail : undefined;
  throw new ApiError(status, sentence, Number(headers.get("Retry-After")) || null);
}

export function csrfToken() {
  return document.cookie.match(/(?:^|; )rouge_noir_csrf=([^;]*)/)?.[1] ?? "";
}

/**
 * A busy server turns a request away before beginning it, so any request can be sent again.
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
