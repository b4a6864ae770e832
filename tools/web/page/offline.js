// The static site's service worker. It stores one whole version of the page, and a later one takes over once every tab
// of this one is closed. The build fills in the two constants.

const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `fourfall ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

worker.addEventListener("install", (event) => event.waitUntil(fill()));

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  // A person or the browser may have emptied the cache, so each visit makes sure of it.
  if (event.request.mode === "navigate") event.waitUntil(fill().catch(() => {}));
});

/** Stores all files or none, so that two versions are never mixed. */
async function fill() {
  const cache = await caches.open(CACHE);
  if ((await cache.keys()).length >= FILES.length) return;
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  // Some hosts redirect index.html to its folder, so the page is stored under the folder alone.
  const url = request.url
    .replace(/[?#].*/, "")
    .replace(/([^:/])\/+/g, "$1/")
    .replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}
