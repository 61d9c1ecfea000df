// The service worker. It keeps one whole release, and serves the site from it. `./dev build` fills in the next two lines.
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Other copies of the site may share the origin. */
const PREFIX = `dicewright ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;

/** All of the release is kept, or none of it. */
async function install() {
  const cache = await caches.open(CACHE);
  try {
    const page = await fetch("./index.html", { cache: "reload" });
    // A host that is in the middle of a release may still serve the page of the last one.
    if (!(await page.clone().text()).includes(RELEASE)) throw new Error("The page is of another release.");
    await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
    // A copy, since a response that was redirected cannot answer a navigation.
    await cache.put("./", new Response(page.body, { headers: { "content-type": "text/html; charset=utf-8" } }));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

/** The release before this one stays, since an open page of it may yet start a worker. Its files have other names. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const [path] = request.url.slice(worker.registration.scope.length).split(/[?#]/);
  const wanted = path === "" || path === "index.html" ? "./" : request;
  const options = { ignoreVary: true };
  const kept = (await caches.match(wanted, { ...options, cacheName: CACHE })) ?? (await caches.match(wanted, options));
  return kept ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(worker.registration.scope)) event.respondWith(respond(event.request));
});
