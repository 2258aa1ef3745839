// The static page's service worker. The build puts RELEASE and FILES in front of it.
// A release is stored whole or not at all, and is used from the visit after the one that found it.

/** Several copies of the page may share one origin. */
const PREFIX = `cardbots ${registration.scope} `;
const CACHE = PREFIX + RELEASE;

/**
 * Part-way through an upload, some files are another release's. Their hashes then fail the
 * install, the last release stays, and the browser tries again at the next visit.
 */
async function store() {
  const requests = Object.entries(FILES).map(
    ([file, integrity]) => new Request(file, { integrity, cache: "no-cache" }),
  );
  const cache = await caches.open(CACHE);
  await cache.addAll(requests);
  await skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(address, options)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(store()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
