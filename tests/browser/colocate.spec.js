// The Colocate lab: stepping to a migration, the matrix, the phases, the monitor and the history.
import { test, expect, example, linkTo } from "./lab.js";

const inLab = (scenario, policy, rest = "") => `${linkTo(scenario)}&lab=colocate&policy=${policy}${rest}`;
const metric = (page, title) => page.locator(".metrics > div", { hasText: title }).locator("dd");
const MAKESPAN = "Finish time (makespan)";

async function choose(lab, name, option) {
  await lab.field(name).selectOption(option);
  await lab.settled();
}

test("stepping to a migration explains it with its numbers", async ({ lab, page }) => {
  await lab.open(inLab(example("colocate-three-hosts"), "reactive", "&step=0"));
  await lab.press("Next migration");
  await expect(lab.sentence).toContainText(
    "A (io) and E (io) conflict on host-1: their affinity, 0.51, is below 0.60. No free slot helps, so A migrates to host-2 in a trade with",
  );
  await expect(lab.sentence).toContainText("Both pause for 30 s.");
  await expect(
    page.getByRole("table", { name: "Ways out of the conflict" }).locator(".chosen"),
  ).toContainText("A to host-2");
  await expect(metric(page, "Migrations")).toHaveText("2");
  await expect(lab.timeline.getByText("migration", { exact: true })).toBeVisible();
  await lab.press("Back");
  await expect(lab.sentence).toContainText("the monitor sees E change");
  await expect(page.getByRole("region", { name: "Monitor of E" })).toContainText("true change");
  await expect(metric(page, "Migrations")).toHaveText("0");
  expect(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight)).toBe(true);
});

test("the matrix and the phases are edited in place, and a bad cell loses nothing", async ({ lab, page }) => {
  const tasks = [{ name: "copy", count: 2, work: 51, kind: "io" }];
  await lab.open(inLab({ version: 1, machines: [{ name: "host" }], tasks }, "fcfs"));
  await expect(metric(page, MAKESPAN)).toHaveText("1 min 40 s");
  await lab.fill("io beside io", "1.5");
  await expect(lab.alert).toContainText("1.5 is not above 0 and at most 1");
  await expect(metric(page, MAKESPAN)).toHaveText("1 min 40 s");

  await lab.press("From two times");
  await choose(lab, "Task's kind", "io");
  await choose(lab, "Neighbour's kind", "io");
  await lab.fill("Time alone", "17");
  await lab.fill("Time together", "20");
  await lab.press("Set entry");
  await expect(lab.field("io beside io")).toHaveValue("0.85");
  await expect(metric(page, MAKESPAN)).toHaveText("1 min");
  await expect(metric(page, "Time in conflict")).toHaveText("0 s");
  await lab.fill("Threshold", "0.9");
  await expect(metric(page, "Time in conflict")).toHaveText("1 min");

  await lab.press("Add kind");
  await lab.fill("New kind", "net");
  await lab.press("Add", "More about copy", "Add phase");
  await choose(lab, "Kind of phase 1 of copy", "memory");
  await lab.fill("Work of phase 2 of copy", "174.5");
  await lab.fill("Start of phase 2 of copy, in percent", "60");
  expect((await lab.saved()).tasks[0].phases).toEqual([
    { kind: "memory", work: 120 },
    { kind: "net", work: 80 },
  ]);
});

test("a smaller α trades false alarms for lag", async ({ lab, page }) => {
  await lab.open(inLab(example("colocate-false-alarms"), "reactive"));
  await page.getByRole("table", { name: "Results" }).getByRole("button", { name: "cache" }).click();
  await expect(page.getByRole("region", { name: "Monitor of cache" })).toContainText(/[1-9]\d* false alarm/);
  await lab.fill("α, the weight of the newest sample", "0.1");
  await expect(metric(page, "False alarms")).toHaveText("0");
  await expect(metric(page, "Detection lag")).toHaveText(/^[34]\d(\.\d)? s$/);
});

test("saving the history makes the next run quicker", async ({ lab, page }) => {
  await lab.open(inLab(example("colocate-history"), "learning"));
  await expect(metric(page, MAKESPAN)).toHaveText("1 h 23 min");
  await lab.press("Save history");
  await expect(metric(page, MAKESPAN)).toHaveText("1 h 4 min");
  expect((await lab.saved()).colocate.history.report.phases.map(({ kind }) => kind)).toEqual(["io", "cpu"]);
  await lab.press("History", "Forget history");
  await expect(metric(page, MAKESPAN)).toHaveText("1 h 23 min");
});

test("an unknown kind is named, and one click adds it", async ({ lab, page }) => {
  const tasks = [{ name: "train", work: 60, kind: "gpu" }];
  await lab.open(inLab({ version: 1, machines: [{ name: "host" }], tasks }, "informed"));
  await expect(page.locator("main")).toContainText('matrix has no kind "gpu"');
  await lab.press("Add missing kinds");
  await expect(lab.field("gpu beside gpu")).toHaveValue("1");
  await expect(metric(page, MAKESPAN)).toHaveText("1 min");
});
