// Times Plan in Chromium's worker against the same engine built natively.
// Run `scripts/build`, then `node benches/wasm.js`.
import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { launchOptions } from "../tests/browser/chromium.js";
import { serve } from "../tests/browser/server.js";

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

/** Runs in the page: milliseconds from each request to its last frame, in one fresh worker. */
async function timeWorker([body, repeats]) {
  const address = document.querySelector("meta[name=beamlab-workers]").content;
  const worker = new Worker(address, { type: "module", name: "player" });
  const time = (ticket, body) =>
    new Promise((resolve) => {
      const start = performance.now();
      worker.onmessage = ({ data }) => {
        const { frame } = JSON.parse(data.body);
        if (data.ticket === ticket && frame.picture && !frame.position.is_moving) {
          resolve(performance.now() - start);
        }
      };
      worker.postMessage({ ticket, body });
    });
  // An empty scenario first, so that the download is not timed.
  await time(0, { open: { ...body.open, scenario: '{"version": 1}' } });
  const times = [];
  for (let ticket = 1; ticket <= repeats; ticket++) {
    times.push(await time(ticket, body));
  }
  worker.terminate();
  return times;
}

function timeNative(program, body) {
  const [input, start] = [JSON.stringify([body]), performance.now()];
  execFileSync(program, { input, maxBuffer: 2 ** 30 });
  return performance.now() - start;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const build = ["build", "--release", "--locked", "--example", "native", "--message-format=json"];
const messages = execFileSync("cargo", build, { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
const { executable } = JSON.parse(messages.split("\n").findLast((line) => line.includes('"executable":"')));
const nativeTime = (body) => median(Array.from({ length: REPEATS }, () => timeNative(executable, body)));
const opening = (scenario, policy, target) => ({
  open: { scenario: JSON.stringify(scenario), lab: "plan", policy, target, selection: {} },
});

const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.locator("main[aria-busy=false]").waitFor();
  // Starting a process is not the engine's time.
  const launch = nativeTime(opening({ version: 1 }, "best", "end"));
  const rows = {};
  for (const [name, ...request] of cases) {
    const body = opening(...request);
    const times = await page.evaluate(timeWorker, [body, REPEATS]);
    const native = nativeTime(body) - launch;
    rows[name] = {
      "wasm, first run, ms": Math.round(times[0]),
      "wasm, median, ms": Math.round(median(times)),
      "native, ms": Math.round(native),
      ratio: Number((median(times) / native).toFixed(2)),
    };
  }
  console.table(rows);
} finally {
  await browser.close();
  site.close();
}
