import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, projectFile, test } from "./lab.js";

test("a scenario file opens and saves unchanged, and only then is the reader downloaded", async ({
  lab,
  page,
}) => {
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await lab.open();
  expect(fetched.filter((url) => url.includes("reader"))).toEqual([]);
  await lab.press("Import or open a file");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), lab.button("Choose files").click()]);
  await chooser.setFiles("tests/fixtures/scenario-v1.json");
  await expect(lab.field("Scenario name")).toHaveValue("Every field of version 1");
  expect(fetched.filter((url) => url.includes("reader"))).not.toEqual([]);
  expect(await lab.saved()).toEqual(JSON.parse(projectFile("tests/fixtures/scenario-v1.json")));
});

test("a bad file gets a message with the place, and changes nothing", async ({ lab }) => {
  await lab.open();
  await lab.drop("mine.yaml", "version: 1\ntasks:\n  - {name: a, work: -3}\n");
  await expect(lab.alert).toContainText("mine.yaml: tasks[0].work: -3 is negative. Use 0 or more.");
  await lab.drop("cut.gz", gzipSync(projectFile("tests/fixtures/jobs.swf")).subarray(0, 60));
  await expect(lab.alert).toContainText("cut.gz: the file: its gzip data is damaged or cut short");
  await lab.press("Close");
  await expect(lab.button("Undo")).toBeDisabled();
});

test("a log reports what it skipped, and imports its first jobs onto the user's machines", async ({
  lab,
}) => {
  await lab.open();
  await lab.drop("jobs.swf.gz", gzipSync(projectFile("tests/fixtures/jobs.swf")));
  await expect(lab.dialog).toContainText("Skipped 1 record with a run time of 0 (first at line 5)");
  await lab.fill("Batch", "9");
  await expect(lab.dialog.getByRole("alert")).toContainText("Choose from 1 to 1");
  await lab.press("The first jobs");
  await lab.fill("Jobs", "3");
  await lab.dialog.getByRole("combobox", { name: "Machines" }).selectOption("The 3 that I have");
  await lab.dialog.getByRole("checkbox").uncheck();
  await lab.press("Import");
  await expect(lab.timeline).toContainText("2 tasks cannot run");
  expect(await lab.scheduled()).toEqual([expect.stringMatching(/: job-5$/)]);
  await lab.press("Undo");
  await expect(lab.field("Work of align")).toBeVisible();
});

test("a reading worker that dies is reported, and the next file gets a new one", async ({ lab }) => {
  await lab.open();
  await lab.drop("jobs.swf", projectFile("tests/fixtures/jobs.swf"));
  await expect(lab.dialog).toContainText("batch 1 of 1");
  const reader = await lab.worker("reader");
  await Promise.all([
    reader.waitForEvent("close"),
    reader.evaluate(() => void setTimeout(() => self.reportError(new Error("on purpose")))),
  ]);
  await lab.press("Import");
  await expect(lab.dialog.getByRole("alert")).toContainText("Open the file again");
  await lab.drop("jobs.swf", projectFile("tests/fixtures/jobs.swf"));
  await expect(lab.dialog).toContainText("batch 1 of 1");
  await lab.press("Import");
  await expect(lab.field("Work of job-5")).toBeVisible();
});

test.describe("the real Thunder log", () => {
  test.skip(!process.env.BEAMLAB_DATA, "BEAMLAB_DATA is not set");
  const name = "LLNL-Thunder-2007-1.1-cln.swf.gz";

  test.beforeEach(async ({ lab }) => {
    await lab.open();
    await lab.drop(name, readFileSync(join(process.env.BEAMLAB_DATA, "swf", name)));
    await expect(lab.dialog).toContainText("113,613 usable");
  });

  test("has one of its batches planned on the 13 machines", async ({ lab }) => {
    await lab.press("Import");
    await expect(lab.front).toContainText(/\d+ points, proven/);
    expect(await lab.scheduled()).toHaveLength(5);
    expect((await lab.saved()).machines).toHaveLength(13);
  });

  test("can be taken whole, and then says what it does not draw or save", async ({ lab }) => {
    await lab.press("All jobs", "Import");
    await expect(lab.count).toContainText("step 113,613");
    await expect(lab.timeline).toContainText("A grey bar stands for several tasks");
    await expect(lab.alert).toContainText("too large to autosave");
  });
});
