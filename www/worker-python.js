// Gives a worker its Python, and tells the page what that is doing, since only the page can end a script that is
// stuck inside one operation.

/** `watched.rs` takes a silence of several of these as such a script. */
const SIGN_OF_LIFE_MS = 400;

/** The engine cannot wait for a promise in the middle of a step. */
function download() {
  self.postMessage("downloading");
  const request = new XMLHttpRequest();
  request.open("GET", new URL("later/python_bg.wasm", import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  return new WebAssembly.Module(request.response);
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
