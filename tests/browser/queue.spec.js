// The Queue lab.
import { test, expect, example, linkTo, projectFile } from "./lab.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });

test("the report starves until ageing is turned on, and a comparison shows the difference", async ({
  lab,
  page,
}) => {
  await lab.open(linkTo(example("queue-batches")) + "&lab=queue");
  await lab.click("Examples");
  await page.getByRole("button", { name: /^A report that starves/ }).click();
  await expect(lab.sentence).toContainText("At 46 s, report is the last to finish");

  await page.getByRole("checkbox", { name: "Ageing" }).check();
  await expect(lab.sentence).toContainText("At 46 s, order7 is the last to finish");
  await page.getByRole("slider").first().fill("3");
  await expect(lab.sentence).toContainText("report goes to server");
  const report = region(page, "Queues").getByRole("button", { name: /^report/ });
  const seen = new Set();
  for (let step = 4; step < 20; step++) {
    await lab.press("Step");
    await expect(lab.count).toContainText(`step ${step} `);
    seen.add(await report.locator("span").textContent());
  }
  expect([...seen]).toEqual(["P3", "P3 → P2", "P3 → P1"]);
  await lab.press("Step");
  await expect(lab.sentence).toHaveText(
    "At 24 s, report starts on server. Waiting 24 s has raised its priority from 3 to 1.",
  );
  await expect(region(page, "This step")).toContainText(
    "order5 has the same priority, so the one that joined first wins",
  );

  await lab.press("Compare");
  const row = (policy) =>
    region(page, "Metrics by policy")
      .getByRole("row")
      .filter({ has: page.getByText(policy, { exact: true }) });
  // The report scores 10/28 with ageing and 10/46 without, and the seven orders are on time.
  await expect(row("qts")).toContainText(/91\.96|92%/);
  await expect(row("qts-static")).toContainText(/90\.2/);
});

test("a dispatch shows its predictions and its tie rule, and edits change the run", async ({ lab, page }) => {
  await lab.open(linkTo(example("queue-batches")) + "&lab=queue&step=0");
  await lab.press("Next dispatch");
  const step = region(page, "This step");
  await expect(step.getByRole("row", { name: /^resize/ })).toContainText("✓ 6 s · 100%");
  await expect(step).toContainText("Tie: 3 pairs reach 100%, so the earliest finish wins");
  await step.getByRole("button", { name: "13 s · 76.9%" }).press("Enter");
  await expect(step).toContainText("search on wide: now 0 s + transfer 1 s + wait 0 s + run 12 s = 13 s");

  await lab.fill("Priority of resize", "2");
  await expect(lab.sentence).toContainText("search goes to fast");
  await lab.fill("Deadline of search", "0");
  await expect(lab.field("Deadline of search")).toHaveAttribute("aria-invalid", "true");

  await page.setViewportSize({ width: 390, height: 800 });
  const rightEdge = () => page.locator(".queue").evaluate((lab) => lab.offsetLeft + lab.scrollWidth);
  await expect.poll(rightEdge).toBeLessThanOrEqual(390);
});

test("backfill lets short tasks by, and a task that fits nowhere is listed", async ({ lab, page }) => {
  await lab.open(linkTo(example("queue-backfill")) + "&lab=queue&policy=mct");
  await expect(lab.sentence).toContainText("2 ran late");
  await page.getByRole("checkbox", { name: "Backfill" }).check();
  await expect(lab.sentence).toContainText("0 ran late");
  await lab.fill("Cores of cluster", "3");
  await expect(lab.timeline).toContainText("solve: 0 of 1 machine can run it");
});

test("a log replays on its own cluster, with deadlines from its run times", async ({ lab }) => {
  await lab.open(linkTo(example("queue-backfill")) + "&lab=queue&policy=mct");
  await lab.drop("jobs.swf", "; MaxProcs: 16\n" + projectFile("tests/fixtures/jobs.swf"));
  await lab.dialog.getByLabel(/^Deadline, in run times/).fill("2");
  await expect(lab.dialog).toContainText("Each deadline is 2 times");
  await lab.press("Import");
  // Job 8 needs all 16 cores, so it waits from 449 s until job 7 ends at 700 s.
  await expect(lab.sentence).toContainText("At 12 min 20 s");
  await expect(lab.sentence).toContainText("1 ran late");
  await expect(lab.field("Cores of cluster")).toHaveValue("16");
});
