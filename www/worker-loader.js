// Starts the wasm program that this worker is named after. A language may follow the name, after an @.

/**
 * Requests that arrive while the wasm is loading, and would otherwise be lost.
 * @type {MessageEvent[]}
 */
const early = [];
self.onmessage = (event) => early.push(event);

/** @typedef {{ default: (source?: { module_or_path: Promise<Response> }) => Promise<unknown> }} Program */

/**
 * The cache of Chromium's private windows holds no file above some 6 MB, and of the workers that ask for one at
 * the same time it fails all but one. Those go past the cache.
 * @param {Program} program
 * @param {string} name
 */
async function load(program, name) {
  try {
    await program.default();
  } catch (error) {
    if (name !== "runner" || !(error instanceof TypeError)) throw error;
    await program.default({ module_or_path: fetch(`${name}_bg.wasm`, { cache: "no-store" }) });
  }
}

async function start() {
  const [name, language] = self.name.split("@");
  const runsScripts = name === "runner" || name.endsWith("/player");
  /** @type {[Program, unknown, { default?: unknown }]} */
  const [program, python, catalogue] = await Promise.all([
    import(`./${name}.js`),
    runsScripts && import("./worker-python.js").then((module) => module.python()),
    language ? import(`./later/${language}${name === "runner" ? ".lessons" : ""}.js`) : {},
  ]);
  Object.assign(self, { python, translation: catalogue.default });
  await load(program, name);
  self.onmessage = null;
  for (const { data } of early.splice(0)) {
    self.dispatchEvent(new MessageEvent("message", { data }));
  }
}

// The page hears of an error, but not of a rejected promise.
const started = start().catch((error) => self.reportError(error));
// `offline.js` waits while this is held. A page that is refused locks cannot be stored offline either.
navigator.locks?.request("beamlab.download", { mode: "shared" }, () => started).catch(() => {});
