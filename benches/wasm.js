// Times Plan in Chromium's worker against the same engine built natively.
// Run `scripts/build`, then `node benches/wasm.js`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { native, opening, playInWorker } from "../tests/browser/engine.js";
import { browser, finish, median, site } from "./browser.js";

const REPEATS = 5;
const root = fileURLToPath(new URL("..", import.meta.url));
const cloud = JSON.parse(readFileSync(`${root}static/examples/cloud-46.json`, "utf8"));
const first = (count) => ({ ...cloud, tasks: cloud.tasks.slice(0, count) });
const many = Array.from({ length: 10_000 }, (_, n) => ({ name: `t${n}`, work: 100 + ((n * 7919) % 9973) }));
const cases = [
  ["best, exact front of 12 tasks", first(12), "best", "end"],
  ["best, exact front of 16 tasks", first(16), "best", "end"],
  ["best, first front of 10,000 tasks", { ...cloud, tasks: many }, "best", { stage_end: 0 }],
  ["staged, exact front of 4 tasks", first(4), "staged", "end"],
];

function timeNative(program, request) {
  const start = performance.now();
  native("play", [request], program);
  return performance.now() - start;
}

const build = ["build", "--release", "--locked", "--example", "native", "--message-format=json"];
const messages = execFileSync("cargo", build, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
const { executable } = JSON.parse(messages.split("\n").findLast((line) => line.includes('"executable":"')));
const nativeTime = (body) => median(Array.from({ length: REPEATS }, () => timeNative(executable, body)));

try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.locator("main[aria-busy=false]").waitFor();
  // Starting a process is not the engine's time.
  const empty = opening({ version: 1 }, "best", "end");
  const launch = nativeTime(empty);
  const rows = {};
  for (const [name, ...request] of cases) {
    const body = opening(...request);
    // An empty scenario comes first, so that the download is not timed.
    const requests = native("write", [empty, ...Array(REPEATS).fill(body)], executable);
    const answers = JSON.parse(await page.evaluate(playInWorker, ["plan/player", requests]));
    const times = answers.slice(1).map((answer) => answer.milliseconds);
    const natively = nativeTime(body) - launch;
    rows[name] = {
      "wasm, first run, ms": Math.round(times[0]),
      "wasm, median, ms": Math.round(median(times)),
      "native, ms": Math.round(natively),
      ratio: Number((median(times) / natively).toFixed(2)),
    };
  }
  console.table(rows);
} finally {
  await finish();
}
