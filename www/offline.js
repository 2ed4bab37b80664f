// Has the site stored for use offline, once the page is up, so that the first visit does not wait for it.

const DELAY_MS = 1500;

// A page served over plain HTTP has no service worker, and a browser may refuse one. It then works online.
setTimeout(() => navigator.serviceWorker?.register("service-worker.js").catch(() => {}), DELAY_MS);
