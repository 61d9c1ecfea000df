// The service worker. It keeps one whole release, and serves the site from it. `./dev build` fills in the next two lines.
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other copies of the site may share the origin. */
const PREFIX = `dicewright ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;

/** The page is kept under this name. It is stored last, so a cache that has it is complete. */
const PAGE = "./";

/** Keeps all of the release, or none of it. */
async function fill() {
  const page = await fetch("./index.html", { cache: "reload" });
  // While a host changes from one release to the next, its page may not be of this one.
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page is of another release.");
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
    // The page is copied, since a response that was redirected cannot answer a navigation.
    await cache.put(PAGE, new Response(page.body, { headers: { "content-type": "text/html; charset=utf-8" } }));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

/** Any other app on the origin can clear the cache, and the browser would not install this worker again. */
async function refill() {
  if (!(await caches.match(PAGE, { cacheName: CACHE }))) await fill();
}

async function install() {
  await fill();
  await worker.skipWaiting();
}

/** The release before this one stays, since a page of it may still be loading. Its files have other names. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const [path] = request.url.slice(worker.registration.scope.length).split(/[?#]/);
  const wanted = path === "" || path === "index.html" ? PAGE : request;
  const options = { ignoreVary: true };
  const kept = (await caches.match(wanted, { ...options, cacheName: CACHE })) ?? (await caches.match(wanted, options));
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (!event.request.url.startsWith(worker.registration.scope)) return;
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(refill());
});
