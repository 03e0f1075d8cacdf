// The service worker. It caches one release, whole, and never a page that the server made for
// somebody. Pages come from the server whenever it answers. play/offline/release.py is its half.

/** @typedef {{name: string, anyCode: string, shells: Record<string, string>, files: string[]}} Release */

const worker = /** @type {ServiceWorkerGlobalScope & {release: Release}} */ (
  /** @type {unknown} */ (self)
);
const ROOT = new URL(worker.registration.scope).pathname;
const OWN = ROOT === "/" ? "" : ROOT; // as ownName in lib/paths.js
const CACHE = `${OWN}release-${worker.release.name}`;
const GAMES = `${OWN}games`;
const FILES = new Set(worker.release.files);
const WAYS_IN = [ROOT, `${ROOT}offline/`];
const PATIENCE = 5000; // with one bar of signal, a request may neither fail nor arrive

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else if (FILES.has(pathname + search)) event.respondWith(file(request));
});

/** If one file fails, none is stored, the last release stays, and the browser tries again later. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...FILES, ...Object.values(worker.release.shells)]);
  await worker.skipWaiting();
}

/** An open page of the last release asks for its files by that release's addresses, so it can
 * never be given one of ours. */
async function activate() {
  for (const name of await caches.keys()) {
    // A still newer worker may be filling its cache, and will clear up in its turn.
    const superseded = worker.registration.installing || worker.registration.waiting;
    if (name.startsWith(`${OWN}release-`) && name !== CACHE && !superseded)
      await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} address */
function cached(address) {
  return caches.match(address, { cacheName: CACHE, ignoreVary: true });
}

/** @param {Request} request */
async function file(request) {
  return (await cached(request.url)) ?? fetch(request);
}

/** @param {Request} request @param {string} path */
async function page(request, path) {
  const answer = fetch(request).catch(() => null);
  const game = await gameShell(path).catch(() => undefined);
  const hurried = game || (WAYS_IN.includes(path) && (await holdsGames()));
  const response = await (hurried ? Promise.race([answer, giveUp()]) : answer);
  // A proxy answers 502 to 504 for a server that is gone. A busy server's page tries again itself.
  const waits = !game && response?.headers.has("Refresh");
  if (response && (waits || !(hurried && response.status >= 502))) return response;
  return game ?? (await cached(worker.release.shells.list)) ?? (await answer) ?? Response.error();
}

/** @returns {Promise<null>} */
function giveUp() {
  return new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
}

async function holdsGames() {
  return (await (await caches.open(GAMES)).keys()).length > 0;
}

/** The page for a game that store.js holds. @param {string} path */
async function gameShell(path) {
  const stored = await caches.match(path, { cacheName: GAMES });
  if (!stored) return undefined;
  const { mode, code } = (await stored.json()).state.room;
  const shell = await cached(worker.release.shells[mode]);
  if (!shell) return undefined;
  // The shell's own headers carry the Content-Security-Policy.
  const headers = new Headers(shell.headers);
  for (const stale of ["Content-Encoding", "Content-Length"]) headers.delete(stale);
  return new Response((await shell.text()).replaceAll(worker.release.anyCode, code), { headers });
}
