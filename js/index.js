// Beamlab's engine as an ES module, for Node and for browsers.
/** @import { Front, Options, PlaceOptions, Placement, PlanOptions, Problem, Runs, Scenario } from "./types.js" */
import load, { solve } from "./engine.js";

const wasm = new URL("./engine_bg.wasm", import.meta.url);
// Node cannot fetch a file. The name stands apart so that bundlers leave it alone.
const files = "node:fs/promises";
await load({ module_or_path: wasm.protocol === "file:" ? await (await import(files)).readFile(wasm) : wasm });

/**
 * A copy that is plain JSON. NaN and the infinities become text, which the engine refuses by name.
 * @param {object} value
 */
function plain(value) {
  return JSON.parse(
    JSON.stringify(value ?? null, (_, part) =>
      typeof part === "number" && !Number.isFinite(part) ? String(part) : part,
    ),
  );
}

/**
 * @param {string} lab
 * @param {Scenario} scenario
 * @param {Options} options
 */
function run(lab, scenario, options) {
  try {
    return solve(lab, plain(scenario), plain(options));
  } catch (thrown) {
    if (!Array.isArray(thrown)) throw thrown;
    /** @type {Problem[]} */
    const problems = thrown;
    const lines = problems.map(({ place, cause, remedy }) => `${place}: ${cause}. ${remedy}.`);
    throw Object.assign(new Error(lines.join("\n")), { problems });
  }
}

/** @type {(scenario: Scenario, options?: PlanOptions) => Front} */
export const plan = (scenario, options = {}) => run("plan", scenario, options);
/** @type {(scenario: Scenario, options?: PlaceOptions) => Placement} */
export const place = (scenario, options = {}) => run("place", scenario, options);
/** @type {(scenario: Scenario, options?: Options) => Runs} */
export const queue = (scenario, options = {}) => run("queue", scenario, options);
/** @type {(scenario: Scenario, options?: Options) => Runs} */
export const colocate = (scenario, options = {}) => run("colocate", scenario, options);
/** @type {(scenario: Scenario, options?: Options) => Runs} */
export const admit = (scenario, options = {}) => run("admit", scenario, options);
