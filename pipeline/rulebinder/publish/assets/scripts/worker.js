// The service worker. The network comes first, so that new errata show at once; a copy serves
// when it fails or is slow. Each `offline.json` lists the files to keep, with a stamp for each.
"use strict";

const SCOPE = self.registration.scope;
const STORE = `rulebinder ${SCOPE}`;
const PATIENCE_MS = 2500;
const AT_ONCE = 4;

/** One key for a file, whatever view or query it was asked with. */
function keyOf(url) {
  const { origin, pathname } = new URL(url, SCOPE);
  return origin + (pathname.endsWith("/") ? `${pathname}index.html` : pathname);
}

/** Some hosts redirect `.html` away, and a browser refuses a redirected copy as a page. */
async function put(cache, key, response) {
  await cache.put(
    key,
    response.redirected ? new Response(await response.blob(), response) : response,
  );
}

async function download(url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** Brings a pack's files up to date, and gives the other packs that it names. */
async function keep(pack) {
  const cache = await caches.open(STORE);
  const old = (await (await cache.match(keyOf(pack)))?.json()) ?? { files: {}, packs: [] };
  let listing;
  try {
    listing = await download(keyOf(pack));
  } catch (error) {
    if (Object.keys(old.files).length) return old.packs;
    throw error;
  }
  const { files, packs } = await listing.clone().json();
  const stale = Object.keys(files).filter((file) => files[file] !== old.files[file]);
  const work = async () => {
    while (stale.length) {
      const key = keyOf(stale.pop());
      await put(cache, key, await download(key));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const gone = Object.keys(old.files).filter((file) => !(file in files));
  await Promise.all(gone.map((file) => cache.delete(keyOf(file))));
  await put(cache, keyOf(pack), listing); // last, so that an interrupted pack is tried again
  return packs;
}

async function keepAll(packs, page) {
  const wanted = new Set(packs);
  let isWhole = false;
  for (const pack of wanted) {
    for (const other of await keep(pack)) {
      wanted.add(other);
      isWhole = true;
    }
  }
  page.postMessage({ isWhole });
}

async function answer(event) {
  const cache = await caches.open(STORE);
  const key = keyOf(event.request.url);
  const copy = await cache.match(key);
  const fresh = fetch(event.request).then((response) => {
    if (response.status === 200) event.waitUntil(put(cache, key, response.clone()));
    if (response.status === 404) event.waitUntil(cache.delete(key));
    return response;
  });
  if (!copy) return fresh;
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  const sound = fresh.then(
    (response) => (response.status < 500 ? response : copy),
    () => copy,
  );
  event.waitUntil(sound);
  return Promise.race([sound, slow]);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) =>
  event.waitUntil(keepAll(event.data.packs, event.source)),
);
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const isDownload = /^games\/[^/]+\/downloads\//.test(url.slice(SCOPE.length));
  if (method === "GET" && url.startsWith(SCOPE) && !isDownload) event.respondWith(answer(event));
});
