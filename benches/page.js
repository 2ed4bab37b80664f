// The weight of the built site, in Chromium: `node benches/page.js [minutes of editing]`.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launchOptions } from "../tests/browser/chromium.js";
import { linkTo } from "../tests/browser/lab.js";
import { DIST, serve } from "../tests/browser/server.js";

const LABS = ["Plan", "Place", "Queue", "Colocate", "Admit"];
const minutes = Number(process.argv[2] ?? 20);
const site = await serve();
const browser = await chromium.launch(launchOptions);

const settled = (page) => page.locator("main[aria-busy=false] svg").first().waitFor({ timeout: 120_000 });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function fresh() {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
  });
  return context.newPage();
}

async function firstVisit() {
  const page = await fresh();
  const files = new Set();
  page.context().on("request", (request) => files.add(request.url().slice(site.url.length) || "index.html"));
  await page.addInitScript(() => {
    const isUsable = () => document.querySelector("main[aria-busy=false] svg");
    new MutationObserver(() => isUsable() && (window.usableAt ??= performance.now())).observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
    });
  });
  await page.goto(site.url);
  await settled(page);
  const milliseconds = await page.evaluate(() => window.usableAt);
  await page.context().close();
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(new URL(file, DIST))).length, 0);
  return { milliseconds, bytes };
}

/** 3,000 tasks that keep arriving on 20 machines, which every lab can run. */
function busyScenario() {
  const machines = Array.from({ length: 20 }, (_, n) => ({
    name: `m${n}`,
    speed: 1 + n / 7,
    price: 1 + (n * n) / 40,
    cores: 4,
  }));
  const tasks = Array.from({ length: 300 }, (_, n) => ({
    name: `t${n}`,
    count: 10,
    work: 200 + ((n * 7919) % 1000),
    arrival: n * 30,
    deadline: 900,
    kind: ["cpu", "memory", "io"][n % 3],
    stream: n % 2 ? "grid" : "local",
    value: 1 + (n % 5),
  }));
  return { version: 1, machines, tasks };
}

async function longestTask(lab) {
  const page = await fresh();
  await page.goto(
    `${site.url}${linkTo(busyScenario())}&lab=${lab.toLowerCase()}${lab === "Plan" ? "&policy=best" : ""}&step=0`,
  );
  await settled(page);
  await page.evaluate(() => {
    window.long = [];
    new PerformanceObserver((list) =>
      window.long.push(...list.getEntries().map((task) => task.duration)),
    ).observe({ type: "longtask" });
  });
  await page.keyboard.press("End");
  await page.waitForTimeout(5000);
  const long = await page.evaluate(() => window.long);
  await page.context().close();
  return long.length ? `${long.length} over 50 ms, the longest ${Math.max(...long)} ms` : "none over 50 ms";
}

/** The page and its workers share one process. */
async function megabytes(page) {
  await (await page.context().newCDPSession(page)).send("HeapProfiler.collectGarbage");
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const resident = ({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1] / 1000;
  return Math.round(Math.max(...processInfo.filter(({ type }) => type === "renderer").map(resident)));
}

async function memoryWhileEditing() {
  const page = await fresh();
  await page.goto(site.url);
  const [began, samples] = [Date.now(), []];
  let edits = 0;
  while (samples.length < 10) {
    await press(page, LABS[edits % LABS.length]);
    await page.getByLabel("Count of align", { exact: true }).fill(String(1 + (edits++ % 3)));
    await settled(page);
    await page.getByRole("button", { name: "To the end" }).click({ force: true });
    await settled(page);
    if (Date.now() - began > (samples.length + 1) * minutes * 6000) samples.push(await megabytes(page));
  }
  return `${samples.join(", ")} MB, over ${edits} edits`;
}

const visits = [];
while (visits.length < 5) visits.push(await firstVisit());
console.log(`First visit: ${Math.round(visits[0].bytes / 1000)} kB gzipped`);
console.log(
  `Usable after ${Math.round(median(visits.map((visit) => visit.milliseconds)))} ms, the median of 5`,
);
for (const lab of LABS) console.log(`Tasks on the page while ${lab} solves: ${await longestTask(lab)}`);
if (minutes > 0) console.log(`Memory at each tenth of ${minutes} minutes: ${await memoryWhileEditing()}`);
await browser.close();
site.close();
