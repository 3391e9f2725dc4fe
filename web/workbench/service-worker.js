// Keeps a copy of the site. The build puts BUILD and FILES above this line: see scripts/offline-plugin.mjs.
const SCOPE = self.registration.scope;
const FAMILY = `tickwright ${SCOPE} `;
const CACHE = FAMILY + BUILD;
const PAGES = ["./", "./desk/"];

self.addEventListener("install", (event) => event.waitUntil(copySite()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(SCOPE.length).replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !event.request.url.startsWith(SCOPE)) return;
  const page = `./${path.replace(/index\.html$/, "")}`;
  if (PAGES.includes(page)) event.respondWith(freshPage(event.request, page));
  else if (path.startsWith("assets/")) event.respondWith(keptAsset(event.request));
});

async function copySite() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...PAGES.map((page) => new Request(page, { cache: "no-cache" })), ...FILES]);
  await self.skipWaiting();
}

/** The build before this one stays, because a page that is still open may yet load a part of it. */
async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The network comes first, so a new build is never masked. */
function freshPage(request, page) {
  return fetch(request, { cache: "no-cache" }).catch(() => caches.match(page, { cacheName: CACHE, ignoreVary: true }));
}

/** An asset's name holds a hash of its contents, so a copy is never stale. */
async function keptAsset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}
