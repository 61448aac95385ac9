// Caches one complete release, so that the game starts offline.
//
// A new release activates as soon as it is fully cached. That affects only later page loads: an
// open page keeps requesting files from its own release's directory, which stay cached.
// Once a page of the new release is open, the older pages are reloaded: it migrates the database
// to a format that they cannot write.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE_URL = worker.registration.scope;
// Other sites on this origin have caches too.
const CACHE_PREFIX = `gaygordons ${SCOPE_URL} `;
const CACHE_NAME = CACHE_PREFIX + RELEASE.name;
const RELEASE_PATHS = Object.keys(RELEASE.files);
const RELEASE_URL = `${SCOPE_URL}${RELEASE.name}/`;
// After activation every open page registers at once. This lets all their messages arrive.
const RELOAD_DELAY_MS = 1000;
/** The pages known to run this release. Their locks hold the same across a worker restart. */
const currentClientIds = new Set();

worker.addEventListener("install", (event) => event.waitUntil(installRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  const client = /** @type {Client} */ (event.source);
  const isRegistration = event.data.releaseUrl === RELEASE_URL;
  event.waitUntil(isRegistration ? registerClient(client) : handlePageStart(event.data));
});
worker.addEventListener("fetch", (event) => {
  if (isPageUrl(event.request.url)) currentClientIds.add(event.resultingClientId);
  // If Cache Storage fails, fall back to the network.
  const cachedResponse = findCachedResponse(event.request).catch(() => undefined);
  event.respondWith(cachedResponse.then((response) => response ?? fetch(event.request)));
});

async function installRelease() {
  await fetchRelease();
  await worker.skipWaiting();
}

/**
 * Gives a page of this release a lock to hold (persistence.js). The name includes the client's id,
 * because Chromium's `LockInfo.clientId` is not `Client.id`.
 * @param {Client} client
 */
async function registerClient(client) {
  currentClientIds.add(client.id);
  client.postMessage({ lockName: RELEASE_URL + client.id });
  await new Promise((resolve) => setTimeout(resolve, RELOAD_DELAY_MS));
  await reloadOutdatedPages();
}

async function reloadOutdatedPages() {
  const { held: heldLocks = [] } = await navigator.locks.query();
  const clients = await worker.clients.matchAll({ type: "window" });
  const outdatedPages = clients.filter(
    ({ id, url }) =>
      isPageUrl(url) &&
      !currentClientIds.has(id) &&
      !heldLocks.some(({ name }) => name === RELEASE_URL + id),
  );
  // `page.url` may name a deal that the player has since left. SCOPE_URL opens the current game.
  await Promise.allSettled(outdatedPages.map((page) => page.navigate(SCOPE_URL)));
}

/** @param {string} url */
function isPageUrl(url) {
  return [SCOPE_URL, `${SCOPE_URL}index.html`].includes(url.split(/[?#]/)[0]);
}

/** If any file is missing or fails its checksum, nothing is cached, and the next start retries. */
async function fetchRelease() {
  const responses = await Promise.all(RELEASE_PATHS.map(fetchVerifiedFile));
  const cache = await caches.open(CACHE_NAME);
  await Promise.all(RELEASE_PATHS.map((path, index) => cache.put(path, responses[index])));
}

/** The browser, or any other site on this origin, may have emptied the caches. */
async function isCacheComplete() {
  return (await (await caches.open(CACHE_NAME)).keys()).length >= RELEASE_PATHS.length;
}

/**
 * Reuses a cached copy whose checksum matches, to avoid downloading Python's large files twice.
 * @param {string} path
 */
async function fetchVerifiedFile(path) {
  const integrity = RELEASE.files[path];
  const cachedResponse = await caches.match(path, { ignoreVary: true });
  if (cachedResponse && (await computeChecksum(cachedResponse.clone())) === integrity)
    return cachedResponse;
  return fetch(path, { integrity, cache: "no-cache" });
}

/** @param {Response} response */
async function computeChecksum(response) {
  const digest = await crypto.subtle.digest("SHA-512", await response.arrayBuffer());
  return `sha512-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}

/** @param {Request} request */
async function findCachedResponse(request) {
  // The page needs a complete cache, because the host may now serve another release.
  if (isPageUrl(request.url) && (await isCacheComplete())) {
    return new Response(RELEASE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
  return caches.match(request, { ignoreVary: true });
}

/** @param {string} releaseUrl The base URL of the page that has started. */
async function handlePageStart(releaseUrl) {
  if (releaseUrl !== RELEASE_URL) return;
  if (!(await isCacheComplete())) await fetchRelease();
  await deleteOldCaches();
}

async function deleteOldCaches() {
  const pages = await worker.clients.matchAll();
  const names = await caches.keys();
  if (pages.length > 1 || worker.registration.installing || worker.registration.waiting) return;
  const oldNames = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(oldNames.map((name) => caches.delete(name)));
}
