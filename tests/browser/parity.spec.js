// The wasm build against the native one, and the schema against an independent validator.
import Ajv from "ajv/dist/2020.js";
import { execFileSync } from "node:child_process";
import { example, expect, projectFile, test } from "./lab.js";

/** `cargo test` builds these programs. */
const runBuilt = (program, args, input) =>
  JSON.parse(execFileSync(`target/debug/${program}`, args, { input, maxBuffer: 2 ** 30 }));

/** Runs in the page: the frame that each request leads to, from a worker of its own. */
async function framesFromWasm(requests) {
  const worker = new Worker(document.querySelector("meta[name=beamlab-workers]").content, {
    type: "module",
    name: "player",
  });
  const frames = [];
  for (const [ticket, body] of requests.entries()) {
    const frame = new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        const { frame } = JSON.parse(data.body);
        if (data.ticket === ticket && frame.picture && !frame.position.is_moving) {
          resolve(frame);
        }
      };
    });
    worker.postMessage({ ticket, body });
    frames.push(await frame);
  }
  worker.terminate();
  return JSON.stringify(frames);
}

const steps = (count) => Array(count).fill({ forward: 1 });
const everyField = JSON.parse(projectFile("tests/fixtures/scenario-v1.json"));
const published = { ...example("cloud-13"), plan: { preference: 0.3, pruning: "published" } };
const runs = {
  "every step of the first example": [example("tiny"), steps(135)],
  "every step with rules and copies": [everyField, steps(80)],
  "13 machines under the published pruning": [
    published,
    [...steps(40), { step: 50_000 }, "back", "next_milestone"],
  ],
  "13 machines to the end": [example("cloud-13"), [...Array(13).fill("next_stage_end"), "end"]],
  "46 machines, deep into the search": [
    example("cloud-46"),
    ["next_stage_end", "next_stage_end", { step: 300_000 }],
  ],
};

for (const [name, [scenario, targets]] of Object.entries(runs)) {
  test(`wasm and native agree to the last bit on ${name}`, async ({ lab, page }) => {
    const open = {
      scenario: JSON.stringify(scenario),
      lab: null,
      policy: null,
      target: { step: 0 },
      selection: {},
    };
    const requests = [{ open }, ...targets.map((go) => ({ go }))];
    await lab.open();
    const wasm = JSON.parse(await page.evaluate(framesFromWasm, requests));
    const native = runBuilt("examples/native", [], JSON.stringify(requests));
    // How far each has looked ahead depends on the time that it had.
    const essence = ({ position, picture }) => JSON.stringify([position.status, picture]);
    expect(wasm).toHaveLength(requests.length);
    expect(wasm.map(essence)).toEqual(native.map(essence));
  });
}

test("the schema accepts the examples and refuses what the reader refuses", () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(runBuilt("beamlab", ["schema"]));
  for (const scenario of [
    everyField,
    ...["tiny", "cloud-13", "cloud-46", "labels", "lost-point"].map(example),
  ]) {
    expect(isValid(scenario), JSON.stringify(isValid.errors)).toBe(true);
  }
  const bad = [
    { version: 2 },
    { machine: [] },
    { machines: [{ speed: 1 }] },
    { machines: [{ name: "m", speed: 0 }] },
    { machines: [{ name: "m", taints: ["a=b"] }] },
    { tasks: [{ name: "t", work: -1 }] },
    { tasks: [{ name: "t", rules: [{ key: "k", op: "equals", value: "v" }] }] },
    { plan: { preference: 2 } },
  ];
  expect(bad.filter((fields) => isValid({ version: 1, ...fields }))).toEqual([]);
});
