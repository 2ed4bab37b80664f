// Keeps a copy of the site, so that it works offline. What is in a folder named "later" is large and seldom
// wanted, and is kept from its first use on.
//
// Every file but the page, its icon, its manifest and the manual is named after its content, and a page is
// served only once all its files are stored. So an update never mixes old and new.

// The build fills these in.
const VERSION = "SITE_VERSION";
const FILES = ["SITE_FILES"];

/** Tabs that are still open on an earlier version go on loading their workers from these. */
const OLDER_VERSIONS_KEPT = 2;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several copies of the site may share one origin.
const PREFIX = `beamlab ${worker.registration.scope} `;

/** @param {string} address */
const isForLater = (address) => /(^|\/)later\/[^/]+$/.test(address);

async function store() {
  /** @param {string} file */
  const download = async (file) => {
    // A file that is named after its content may come from the browser's cache.
    const cache = /[0-9a-f]{8}/.test(file) ? "default" : "no-cache";
    const response = await fetch(file, { cache, priority: "low" });
    if (!response.ok) throw new Error(`${file} is missing`);
    // A copy, since a browser refuses to show a page that was stored as the end of a redirect.
    const headers = { "content-type": response.headers.get("content-type") ?? "" };
    return new Response(await response.blob(), { headers });
  };
  const files = ["./", ...FILES.filter((file) => !isForLater(file))];
  // One at a time, so that whatever the user asks for meanwhile gets its share of a slow line.
  /** @type {Response[]} */
  const responses = [];
  for (const file of files) responses.push(await download(file));
  if (!(await responses[0].clone().text()).includes(VERSION)) throw new Error("The site is being updated");
  const cache = await caches.open(PREFIX + VERSION);
  await Promise.all(files.map((file, index) => cache.put(file, responses[index])));
  await worker.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(older.slice(0, -OLDER_VERSIONS_KEPT).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const current = await caches.match(address, { cacheName: PREFIX + VERSION });
  const stored = current ?? (await caches.match(address));
  if (stored || !isForLater(address)) return stored ?? fetch(request);
  // Several workers may ask at once, and one download serves them all.
  return navigator.locks.request(address, async () => (await caches.match(address)) ?? keep(address));
}

/** @param {string} address */
async function keep(address) {
  // Its first use may have come before this worker, and left it in the browser's cache.
  const response = await fetch(address, { cache: "force-cache" });
  if (response.ok) await (await caches.open(PREFIX + VERSION)).put(address, response.clone());
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
