// Gives a worker its Python, and tells the page what that is doing, since only the page can end a script that is
// stuck inside one operation.

/** `watched.rs` takes a silence of several of these as such a script. */
const SIGN_OF_LIFE_MS = 400;

/**
 * The engine cannot wait for a promise in the middle of a step.
 * @param {boolean} passesCache
 * @returns {ArrayBuffer}
 */
function bytes(passesCache) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL("later/python_bg.wasm", import.meta.url), false);
  request.responseType = "arraybuffer";
  // By the Fetch standard a request with a condition goes past the cache, and this condition always holds.
  if (passesCache) request.setRequestHeader("If-Match", "*");
  request.send();
  return request.response;
}

function download() {
  self.postMessage("downloading");
  try {
    return new WebAssembly.Module(bytes(false));
  } catch {
    // It is as large as the runner, and `worker-loader.js` says what a private window makes of that.
    return new WebAssembly.Module(bytes(true));
  }
}

export async function python() {
  // The build puts these beside this file.
  const [glue, { sandbox }] = await Promise.all(["python", "sandbox"].map((name) => import(`./${name}.js`)));
  /** @type {number | null} */
  let lastSign = null;
  const sign = () => {
    if (lastSign === null) {
      setTimeout(() => {
        lastSign = null;
        self.postMessage("resting");
      });
    }
    lastSign = Date.now();
    self.postMessage("scoring");
  };
  /** @type {(request: Uint8Array) => Uint8Array | null} */
  const exchange = sandbox(glue, () => {
    const module = download();
    sign();
    return module;
  });
  /** @param {Uint8Array} request */
  return (request) => {
    if (lastSign === null || Date.now() - lastSign > SIGN_OF_LIFE_MS) sign();
    return exchange(request);
  };
}
