const TIMEOUT_MS = 30_000;

/** A failed request. `status` is 0 when the server was not reached; `retryAfter` is in seconds. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message @param {number | null} [retryAfter] */
  constructor(status, message, retryAfter = null) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

/**
 * Calls the site's API and returns the JSON of its answer.
 * @param {string} method
 * @param {string} path either "/games" or "/api/v1/games"
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const response = await fetch(path.startsWith("/api/") ? path : `/api/v1${path}`, {
    method,
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
    },
    body: body === undefined ? null : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new ApiError(0, "The server cannot be reached. Check your connection and try again.");
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer;
  const message =
    typeof answer?.detail === "string"
      ? answer.detail
      : `The server could not answer (status ${response.status}). Try again in a moment.`;
  throw new ApiError(response.status, message, Number(response.headers.get("Retry-After")) || null);
}
