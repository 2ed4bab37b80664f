// What a new user sees: nothing clipped, nothing out of reach, and the labs laid out alike.
import { readdirSync } from "node:fs";
import { example, expect, linkTo, test } from "./lab.js";
import { illegible } from "./legibility.js";

const names = readdirSync("static/examples").map((file) => file.replace(".json", ""));
const labOf = (name) => name.match(/^(place|queue|colocate|admit)-/)?.[1] ?? "plan";
const linkOf = (name, rest = "") => `${linkTo(example(name))}&lab=${labOf(name)}${rest}`;

/** Runs in the page: whatever cannot be read in full. */
function clipped() {
  const isCut = (element) => element.offsetWidth > 0 && element.scrollWidth > element.clientWidth + 1;
  const parts = document.querySelectorAll("html, .lab-bar p, .cells input.number, .metrics, .badge");
  const leavesItsChart = (text) =>
    text.getBoundingClientRect().right > text.closest("svg").getBoundingClientRect().right;
  const callouts = [...document.querySelectorAll(".callout")].filter(leavesItsChart);
  return [...[...parts].filter(isCut), ...callouts].map((element) => element.ariaLabel ?? element.className);
}

for (const [width, height] of [
  [1366, 768],
  [1920, 1080],
  [390, 844],
]) {
  test(`no example is clipped at ${width} by ${height}`, async ({ lab, page }) => {
    await page.setViewportSize({ width, height });
    for (const name of names) {
      await lab.open(linkOf(name, name === "plan-hourly" ? "&policy=best&step=999" : "&step=30"));
      await expect(page.getByLabel("Scenario name")).toHaveValue(example(name).name);
      await lab.settled();
      await expect.poll(() => page.evaluate(clipped), { message: name, timeout: 2000 }).toEqual([]);
    }
  });
}

const SIZES = [
  [1024, 768],
  [1280, 720],
  [1920, 1080],
  [390, 844],
  [844, 390],
  [320, 640],
];

for (const [name, midway] of [
  ["tiny", 78],
  ["place-first", 8],
  ["queue-batches", 12],
  ["colocate-three-hosts", 8],
  ["admit-surge", 12],
]) {
  test(`no text of ${name} is cut or overlaps, and Present has none under 16 px`, async ({ lab, page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    const expectLegible = async (step, [width, height], leastSize) => {
      await page.setViewportSize({ width, height });
      // The panels are seated, and then their charts are drawn.
      await page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      });
      expect
        .soft(await page.evaluate(illegible, leastSize), `step ${step} at ${width} by ${height}`)
        .toEqual([]);
    };
    for (const step of [1, midway, 9999]) {
      await lab.visit(linkOf(name, `&step=${step}`));
      await expect(lab.count).toContainText(step === 9999 ? /step (\d+) of \1$/ : `step ${step} `);
      for (const size of SIZES) await expectLegible(step, size, 0);
      await lab.press("Present");
      for (const size of SIZES.slice(0, 2)) {
        await expectLegible(step, size, 16);
        expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(size[1]);
      }
      await page.keyboard.press("Escape");
    }
  });
}

test("every lab that has figures has them at the head of the panels beside the stage", async ({
  lab,
  page,
}) => {
  for (const name of ["place-first", "queue-batches", "colocate-one-host", "admit-surge"]) {
    await lab.open(linkOf(name));
    await expect(page.locator(`main > .${labOf(name)}`)).toBeVisible();
    const strip = await page.locator(".figures").boundingBox();
    const tops = await page
      .locator(".slot:not(.staged)")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));
    expect(Math.min(...tops), name).toBeGreaterThan(strip.y + strip.height);
  }
});

test("at 1280 by 720 a step's table shows all its columns", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const [name, column] of [
    ["tiny", "Layer"],
    ["admit-surge", "Greedy"],
  ]) {
    await lab.visit(linkOf(name, "&step=12&beside=step"));
    await expect(page.getByRole("columnheader", { name: column })).toBeInViewport({ ratio: 0.99 });
  }
});

test("another lab's examples are one click away", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await lab.open();
  await lab.press("Examples");
  await expect(lab.button("Examples of Admit")).toBeInViewport({ ratio: 1 });
  await lab.press("Examples of Place");
  await expect(lab.dialog.getByRole("button", { name: /^A shop on six nodes/ })).toBeInViewport({ ratio: 1 });
});

test("a long question's button is in sight, and the front's badge keeps to one line", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await lab.open("#lesson=deadlines");
  await page.getByRole("radio", { name: "First" }).check();
  await expect(lab.button("Run it and see")).toBeInViewport({ ratio: 1 });
  await lab.open("#lesson=beam");
  await expect(lab.front).toContainText("points so far");
  expect((await page.locator(".front-panel .badge").boundingBox()).height).toBeLessThan(24);
});

test("a round shows its gain only once it has one", async ({ lab, page }) => {
  await lab.open(linkOf("admit-greedy", "&policy=knapsack&step=1"));
  const gain = page.getByRole("row", { name: /^Gain/ });
  await expect(page.getByRole("table", { name: "Chosen set" })).toBeVisible();
  await expect(gain).toBeHidden();
  await lab.press("Step");
  await expect(gain).toContainText("19");
});

test("a dense timeline draws the lanes that are scrolled to, and no others", async ({ lab }) => {
  const machines = [{ name: "m", count: 40 }];
  const tasks = Array.from({ length: 600 }, (_, n) => ({ name: `t${n}`, work: 100 + n, arrival: n }));
  await lab.open(`${linkTo({ version: 1, machines, tasks })}&lab=place&step=99999`);
  const plot = lab.timeline.locator(".plot");
  const [first, last] = ["m-1", "m-40"].map((name) => plot.getByText(name, { exact: true }));
  await plot.evaluate((element) => element.scrollTo(0, 0));
  await expect(first).toBeInViewport();
  await expect(last).toHaveCount(0);
  await plot.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(last).toBeInViewport();
  await expect(first).toHaveCount(0);
});
