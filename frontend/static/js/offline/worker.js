/**
 * The service worker. The server puts this release's `PLAN` in front of it, so a new release is a
 * new worker. The cache is filled once, without cookies, and nothing is ever added to it: no page
 * with account data can get in.
 *
 * @typedef {object} Plan
 * @property {string} cache the name of this release's cache
 * @property {string} staticUrl
 * @property {string} language of the pages kept
 * @property {string[]} pages
 * @property {string[]} files
 * @typedef {{waitUntil(work: Promise<unknown>): void}} Extendable
 * @typedef {{request: Request, respondWith(answer: Promise<Response>): void}} Fetching
 * @typedef {object} Scope
 * @property {Plan} PLAN
 * @property {() => Promise<void>} skipWaiting
 * @property {{claim(): Promise<void>}} clients
 * @property {(type: string, listener: (event: Extendable & Fetching & MessageEvent) => void) => void} addEventListener
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const plan = worker.PLAN;
const CACHE_PREFIX = "rouge-noir-";
const TABLE_PATHS = /^\/(?:play|deal|deal\/.+)?$/;
const PUZZLE_PATHS = /^\/puzzles\/[^/]+$/;
const PATIENCE_MS = 6000;
/** What a proxy answers when the server behind it is down. Other errors may be our own pages. */
const GATEWAY_ERRORS = [502, 504];

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.source?.postMessage(plan.staticUrl));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(navigate(request, pathname));
  else if (plan.files.includes(pathname)) {
    event.respondWith(stored(pathname).then((file) => file ?? fetch(request)));
  }
});

/** All or nothing: if any part fails, the last release stays in place. */
async function install() {
  const pages = await Promise.all(plan.pages.map(fetchAsVisitor));
  const cache = await caches.open(CACHE_PREFIX + plan.cache);
  await cache.addAll(plan.files);
  await Promise.all(plan.pages.map((path, index) => cache.put(path, pages[index])));
  await worker.skipWaiting();
}

/** @param {string} path */
async function fetchAsVisitor(path) {
  const response = await fetch(path, {
    credentials: "omit",
    cache: "no-store",
    headers: { "Accept-Language": plan.language },
  });
  const html = await response.text();
  // During an upgrade, a process of another release may be the one that answers.
  if (!response.ok || !html.includes(plan.staticUrl)) throw new Error(`Cannot keep ${path}.`);
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  return new Response(html.replace("<body ", "<body data-offline "), { headers });
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + plan.cache) {
      await caches.delete(name);
    }
  }
  await worker.clients.claim();
}

/** The network first, so that a player who is online sees what is current. @param {Request} request @param {string} path */
async function navigate(request, path) {
  const copy = await stored(pageFor(path));
  const live = fetch(request);
  if (!copy) {
    const answer = await live.catch(() => null);
    if (answer && !GATEWAY_ERRORS.includes(answer.status)) return answer;
    return (await stored("/offline")) ?? answer ?? Response.error();
  }
  /** @type {Promise<Response>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  const answer = await Promise.race([live, tooSlow]).catch(() => copy);
  // A busy server's page tries again by itself.
  return answer.status >= 500 && !answer.headers.has("X-Busy") ? copy : answer;
}

/** The kept page that can stand in for an address. @param {string} path */
function pageFor(path) {
  if (TABLE_PATHS.test(path)) return "/play";
  return PUZZLE_PATHS.test(path) ? "/puzzles" : path;
}

/** @param {string} path */
function stored(path) {
  const options = { cacheName: CACHE_PREFIX + plan.cache, ignoreVary: true };
  return caches.match(path, options).catch(() => undefined);
}
