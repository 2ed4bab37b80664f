// The wasm build against the native one, and the schema against an independent validator.
import Ajv from "ajv/dist/2020.js";
import { execFileSync } from "node:child_process";
import { native, opening, playInWorker } from "./engine.js";
import { example, expect, projectFile, test } from "./lab.js";

const steps = (count) => Array(count).fill({ forward: 1 });
const everyField = JSON.parse(projectFile("tests/fixtures/scenario-v1.json"));
const published = { ...example("cloud-13"), plan: { preference: 0.3, pruning: "published" } };
const runs = {
  "every step of the first example": [example("tiny"), steps(135)],
  "the same in the first visit's worker": [example("tiny"), steps(135), "starter"],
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

for (const [name, [scenario, targets, worker = "plan/player"]] of Object.entries(runs)) {
  test(`wasm and native agree to the last bit on ${name}`, async ({ lab, page }) => {
    const requests = [opening(scenario, "staged", { step: 0 }), ...targets.map((go) => ({ go }))];
    await lab.open();
    const answers = JSON.parse(await page.evaluate(playInWorker, [worker, native("write", requests)]));
    const wasm = native(
      "read",
      answers.map(({ bytes }) => bytes),
    );
    // How far each has looked ahead depends on the time that it had.
    const essence = ({ position, picture }) => JSON.stringify([position.status, picture]);
    expect(wasm).toHaveLength(requests.length);
    expect(wasm.map(essence)).toEqual(native("play", requests).map(essence));
  });
}

test("the schema accepts the examples and refuses what the reader refuses", () => {
  const isValid = new Ajv({ allowUnionTypes: true }).compile(
    JSON.parse(execFileSync("target/debug/beamlab", ["schema"])),
  );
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
