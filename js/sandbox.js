// Python in a wasm instance of its own, which a script may bring down without harm to the engine.

/**
 * What wasm-bindgen writes for the interpreter.
 * @typedef {object} Glue
 * @property {(source: { module: BufferSource | WebAssembly.Module }) => unknown} initSync
 * @property {(request: Uint8Array) => Uint8Array} exchange
 * @property {() => void} __wbg_reset_state
 */

/**
 * The function that the engine calls. It gives null if the instance died, and throws what `load` throws.
 * @param {Glue} glue
 * @param {() => BufferSource | WebAssembly.Module} load Gives the interpreter, at the first script.
 * @returns {(request: Uint8Array) => Uint8Array | null}
 */
export function sandbox(glue, load) {
  let isLoaded = false;
  return (request) => {
    if (!isLoaded) glue.initSync({ module: load() });
    isLoaded = true;
    try {
      return glue.exchange(request);
    } catch {
      glue.__wbg_reset_state();
      return null;
    }
  };
}
