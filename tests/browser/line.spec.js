// Queue's policies with one shared line.
import { test, expect, example, linkTo, projectFile } from "./lab.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const cells = (row) => row.locator("th, td");

test("a student changes five processes, checks the table, steps, and compares the classics", async ({
  lab,
  page,
}) => {
  await lab.open(linkTo(example("queue-processes")) + "&lab=queue");
  const menu = page.getByRole("combobox", { name: "Policy" });
  await expect(menu.locator('optgroup[label="One shared line"] option')).toHaveCount(10);
  await menu.selectOption("srtf");
  await lab.fill("Work of P5", "3");
  const results = region(page, "Results").getByRole("row");
  await expect(cells(results.nth(1))).toHaveText(["P1", "0", "8", "20", "20", "12", "0"]);
  await expect(cells(results.last())).toHaveText(["Mean", "", "5.8", "", "12.8", "7", "4"]);

  await page.getByRole("slider").first().fill("3");
  await lab.press("Step");
  await expect(lab.sentence).toHaveText("At 1 s, P2 interrupts P1 on cpu. It has 4 s left, against 7 s.");
  await expect(region(page, "Line").getByRole("group", { name: "In line" })).toContainText("P1 7 s left");
  await lab.press("Back");
  await expect(region(page, "Line").getByRole("group", { name: "In line" })).toContainText("P2 4 s left");

  await menu.selectOption("time-slice");
  await lab.fill("Quantum, s", "0.000001");
  await expect(page.locator("main")).toContainText("above the limit of 5,000,000");
  await lab.fill("Quantum, s", "9");
  await lab.press("Compare the classics");
  const row = (policy) =>
    region(page, "Metrics by policy").getByRole("row", { name: new RegExp(`^${policy} `) });
  // With a quantum as long as the longest burst, round robin is first come, first served.
  for (const policy of ["fcfs", "time-slice"]) await expect(cells(row(policy)).nth(3)).toHaveText("11 s");
  for (const policy of ["fcfs", "sjf", "srtf", "priority", "time-slice", "mlfq"]) {
    await expect(
      region(page, "One strip for each policy").getByText(policy, { exact: true }),
    ).toBeInViewport();
  }
});

test("a dropped log is replayed on its own cluster, beside its own waits", async ({ lab, page }) => {
  await lab.open();
  await lab.drop("jobs.swf", "; MaxProcs: 16\n" + projectFile("tests/fixtures/jobs.swf"));
  await lab.press("Replay this log");
  const rows = region(page, "Metrics by policy").getByRole("rowheader");
  await expect(rows).toHaveText(["fcfs", "easy", "conservative", "as recorded"]);
  for (const chart of ["Length of the line", "Spread of slowdown"]) {
    await expect(region(page, chart)).toContainText(/As recorded.*fcfs.*easy.*conservative/s);
  }
  await expect(region(page, "Utilisation")).toContainText("conservative");
  await lab.press("Step through");
  await expect(page.getByRole("combobox", { name: "Policy" })).toHaveValue("easy");
  await expect(lab.field("Cores of cluster")).toHaveValue("16");
  await expect(page.locator(".figures")).toContainText("The log itself recorded");
});

test("the results of a run at a Unix time fit their panel", async ({ lab, page }) => {
  const scenario = example("queue-batches");
  for (const task of scenario.tasks) task.arrival = (task.arrival ?? 0) + 1700000000.25;
  await page.setViewportSize({ width: 1280, height: 720 });
  await lab.visit(linkTo(scenario) + "&lab=queue");
  const step = region(page, "This step");
  await expect(step.getByRole("row", { name: /^All/ })).toContainText("+37 s");
  expect(await step.locator(".scroller").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});
