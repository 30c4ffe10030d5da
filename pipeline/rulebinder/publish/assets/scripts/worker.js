// The service worker. The network comes first, so that new errata show at once; a copy serves
// when it fails or is slow. Each `offline.json` lists the files to keep, with a stamp for each.
"use strict";

const SCOPE = self.registration.scope;
const STORE = `rulebinder ${SCOPE}`;
const COMMON = "offline.json";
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
  if (!response.ok) throw new Error(`${url} answered ${response.status}`, { cause: response });
  return response;
}

async function listingOf(cache, pack) {
  return (await cache.match(keyOf(pack)))?.json();
}

/** The files of a pack that the site no longer has: its game was removed or withheld. */
async function forget(cache, pack, files) {
  await Promise.all([pack, ...Object.keys(files)].map((file) => cache.delete(keyOf(file))));
}

/** Brings a pack's files up to date. */
async function keep(cache, pack) {
  const old = (await listingOf(cache, pack))?.files ?? {};
  const listing = await download(keyOf(pack)).catch(async (error) => {
    if (error.cause?.status === 404) await forget(cache, pack, old);
    throw error;
  });
  const { files } = await listing.clone().json();
  const stale = Object.keys(files).filter((file) => files[file] !== old[file]);
  const work = async () => {
    while (stale.length) {
      const key = keyOf(stale.pop());
      await put(cache, key, await download(key));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const gone = Object.keys(old).filter((file) => !(file in files));
  await Promise.all(gone.map((file) => cache.delete(keyOf(file))));
  await put(cache, keyOf(pack), listing); // last, so that an interrupted pack is tried again
}

/** The packs of the games that are saved. No game opens without the pack that all pages need. */
async function savedPacks(cache) {
  if (!(await cache.match(keyOf(COMMON)))) return [];
  const names = (await cache.keys()).map(({ url }) => url.slice(SCOPE.length));
  return names.filter((name) => /^games\/[^/]+\/offline\.json$/.test(name)).sort();
}

/** Saves what all pages need, then the game asked for, then the rest of a small archive. */
async function save({ pack, styles }, page) {
  const cache = await caches.open(STORE);
  const games = new Map();
  const report = async (isDone) => {
    const packs = await savedPacks(cache);
    for (const each of packs.filter((each) => !games.has(each))) {
      games.set(each, (await listingOf(cache, each))?.game);
    }
    const all = (await listingOf(cache, COMMON))?.packs ?? [];
    const isWhole = all.length > 0 && all.every((each) => packs.includes(each));
    const saved = packs.map((each) => games.get(each)).filter(Boolean);
    page.postMessage({ saved, isWhole, isDone });
  };
  try {
    await report(false);
    for (const style of styles.filter((url) => url.startsWith(SCOPE))) {
      if (!(await cache.match(keyOf(style)))) await put(cache, keyOf(style), await download(style));
    }
    await keep(cache, COMMON);
    const { packs } = await listingOf(cache, COMMON);
    // On the home page, a saved game is brought up to date too, and a withdrawn one is dropped.
    for (const each of new Set([...(pack ? [pack] : await savedPacks(cache)), ...packs])) {
      await keep(cache, each).catch(() => {}); // the report shows what is missing
      games.delete(each);
      await report(false);
    }
  } finally {
    await report(true);
  }
}

/** Our own page in place of the browser's error. It stands at any depth, so it is given a base. */
async function notSaved(cache) {
  const page = await cache.match(keyOf("unsaved.html"));
  if (!page) return Response.error();
  const base = `<base href="${SCOPE.replaceAll("&", "&amp;")}">`;
  const html = (await page.text()).replace("<head>", () => `<head>${base}`);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(html, { status: 503, headers });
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
  if (!copy) return event.request.mode === "navigate" ? fresh.catch(() => notSaved(cache)) : fresh;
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
self.addEventListener("message", (event) => event.waitUntil(save(event.data, event.ports[0])));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  // A copy of a pack's list would pass its game off as saved.
  const isUnkept = /^games\/[^/]+\/downloads\/|(^|\/)offline\.json/.test(url.slice(SCOPE.length));
  if (method === "GET" && url.startsWith(SCOPE) && !isUnkept) event.respondWith(answer(event));
});
