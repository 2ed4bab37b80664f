// Compare, Sweep and Generate, against the command line.
import { execFileSync } from "node:child_process";
import { example, expect, Lab, linkTo, test } from "./lab.js";

const beamlab = (line, input) =>
  execFileSync("target/debug/beamlab", line.split(" "), { input, encoding: "utf8" });

const done = (page) =>
  expect(page.locator(".experiment")).toHaveAttribute("aria-busy", "false", { timeout: 20_000 });

async function downloaded(lab, format) {
  const button = lab.page.locator(".experiment-bar").getByRole("button", { name: `Download ${format}` });
  return (await lab.downloaded(button)).toString();
}

async function tickOnly({ page }, policies) {
  for (const label of await page.getByRole("group", { name: "Policies" }).locator("label").all()) {
    await label.getByRole("checkbox").setChecked(policies.includes(await label.innerText()));
  }
}

const region = (page, name) => page.getByRole("region", { name, exact: true });

test("Compare overlays fronts, follows edits, and agrees with the command line", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Compare");
  await lab.fill("Seconds a run", "30");
  await tickOnly(lab, ["staged", "round-robin"]);
  await done(page);
  const rows = region(page, "Metrics by policy").getByRole("row");
  await expect(rows).toHaveText([/hypervolume/, /^stagedfinished★ 100%/, /^round-robinfinished\d/]);
  await expect(region(page, "Pareto fronts")).toContainText("round-robin");
  await expect(region(page, "Front quality against time")).toBeVisible();

  const untimed = ({ policy, steps, front, metrics }) => [policy, steps, front, { ...metrics, seconds: 0 }];
  const native = beamlab("compare - --policies staged,round-robin --json", JSON.stringify(example("tiny")));
  expect(JSON.parse(await downloaded(lab, "JSON")).runs.map(untimed)).toEqual(
    JSON.parse(native).runs.map(untimed),
  );

  await lab.field("Show").selectOption("Fastest schedule");
  await expect(page.locator(".experiment-charts").getByRole("heading")).toHaveText([
    /^staged/,
    /^round-robin/,
  ]);

  await lab.fill("Steps a run", "many");
  await expect(lab.alert).toContainText('Steps: "many" is not a number');
  await lab.fill("Steps a run", "9");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText(
    "staged: Stopped at the budget of 9 steps",
  );
  await expect(lab.alert).toHaveCount(0);
});

test("Sweep draws lines and boxes, keeps them, and writes the command line's CSV", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Sweep");
  await lab.field("Experiment").selectOption("Your own sweep");
  await tickOnly(lab, ["staged", "min-min"]);
  await lab.fill("Values of Tasks", "2..4, x");
  await lab.press("Run sweep");
  await expect(lab.alert).toContainText('tasks: "x" is not a number');
  await lab.fill("Values of Tasks", "2..4");
  await lab.press("Vary or fix another");
  await lab.field("What to vary, 2").selectOption("Pruning");
  await lab.press("Run sweep");
  await done(page);
  await expect(page.getByText("54 runs. Means over 3 seeds.")).toBeVisible();
  await expect(page.locator(".experiment-charts").getByRole("heading")).toHaveText([/: mean$/, /: spread$/]);
  const metric = await lab.field("Metric").inputValue();
  await expect(region(page, `${metric}: mean`)).toContainText("min-min, published");
  const flags =
    "--vary tasks=2..4 --vary plan.pruning=sound,published,off --policies staged,min-min --seeds 3";
  expect(await downloaded(lab, "CSV")).toBe(beamlab(`sweep --generator random ${flags} --csv`));

  await lab.press("Step through", "Sweep", "Table");
  await expect(region(page, "Means").getByRole("row")).toHaveCount(19);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.locator("main").evaluate((main) => main.scrollWidth)).toBe(390);
});

test("Cancel ends a sweep of a log's batches, and keeps the runs that are done", async ({ lab, page }) => {
  const { machines, tasks } = example("cloud-46");
  const log = tasks.map((task, index) => ({ ...task, arrival: index < 1 ? 0 : 600 }));
  await lab.open(linkTo({ version: 1, machines, tasks: log }));
  await lab.press("Sweep");
  await lab.field("Experiment").selectOption("Your log, by batch size");
  await lab.fill("Values of Tasks in the batch", "1, 15");
  await lab.fill("Steps a run", "4000000000");
  await lab.press("Run sweep");
  await expect(page.getByRole("status").getByText("4 of 8 runs")).toBeVisible({ timeout: 20_000 });
  await lab.press("Cancel");
  await done(page);
  await expect(page.getByText("Cancelled", { exact: true })).toBeVisible();
  await expect(page.getByText("4 of 8 runs.")).toBeVisible();
  // The player, and the one that sums up.
  await expect.poll(() => page.workers().length).toBe(2);
  expect((await downloaded(lab, "CSV")).trim().split("\n")).toHaveLength(5);
});

test("a double click starts one sweep, which goes on while the user looks elsewhere", async ({
  lab,
  page,
}) => {
  await lab.open(linkTo(example("cloud-46")));
  await lab.press("Sweep");
  await lab.field("Experiment").selectOption("Your own sweep");
  await lab.field("Run on").selectOption("This scenario");
  await tickOnly(lab, ["staged"]);
  await lab.button("Run sweep").dblclick();
  await expect(lab.button("Cancel")).toBeVisible();
  await lab.press("Step through", "Place", "Plan", "Sweep");
  await done(page);
  await expect(page.locator(".headline")).toHaveText("15 runs. Means over 3 seeds.");
  await expect(page.getByText("Cancelled")).toHaveCount(0);
});

test("Compare goes on while the user looks elsewhere, and is not run again on return", async ({
  lab,
  page,
}) => {
  await lab.open(linkTo(example("cloud-46")));
  await lab.press("Compare");
  await tickOnly(lab, ["staged", "min-min"]);
  await done(page);
  await lab.press("Run again", "Step through");
  // Its workers end when it has, which leaves the player.
  await expect.poll(() => page.workers().length).toBe(1);
  await lab.press("Compare");
  expect(await page.locator(".experiment").getAttribute("aria-busy")).toBe("false");
  await expect(region(page, "Metrics by policy").getByRole("row")).toHaveCount(3);
});

test("every generator makes the same scenario in wasm as natively", async ({ lab, page }) => {
  test.slow();
  const generators = [...beamlab("generate --list").matchAll(/^([\w-]+), for (\w+):/gm)];
  expect(generators.length).toBeGreaterThan(1);
  await lab.open();
  for (const [, name, home] of generators) {
    await page.locator("nav.labs").getByRole("button", { name: home }).click();
    await lab.press("Generate");
    if (home !== "plan") {
      await lab.field("Generator").selectOption(name);
    }
    await lab.dialog.getByLabel("Seed", { exact: true }).fill("4000000007");
    await lab.dialog.getByRole("button", { name: "Generate" }).click();
    const { machines, tasks } = JSON.parse(beamlab(`generate ${name} --seed 4000000007`));
    expect(await lab.saved(), name).toMatchObject({ machines, tasks });
  }
});

async function sharedLink(lab) {
  await lab.press("Share");
  await expect(lab.dialog).toContainText("repeats each run to the same step");
  const link = await lab.dialog.locator("input.link").inputValue();
  await lab.press("Close");
  return link;
}

test("a comparison that the clock stopped comes back from its link and a reload", async ({
  lab,
  page,
  browser,
}) => {
  const untimed = async (lab) => {
    await done(lab.page);
    const { runs } = JSON.parse(await downloaded(lab, "JSON"));
    return runs.map(({ policy, finished, steps, front }) => ({ policy, finished, steps, front }));
  };
  await lab.open(linkTo(example("cloud-46")));
  await lab.press("Compare");
  await lab.fill("Seconds a run", "0.2");
  await tickOnly(lab, ["staged", "min-min"]);
  const figures = await untimed(lab);
  expect(figures.map(({ finished }) => finished)).toEqual([false, true]);
  await lab.field("Show").selectOption("Fastest schedule");
  const link = await sharedLink(lab);

  await page.reload();
  expect(await untimed(lab)).toEqual(figures);
  const other = new Lab(await browser.newPage());
  await other.page.goto(link);
  expect(await untimed(other)).toEqual(figures);
  await expect(other.field("Show")).toHaveValue("Fastest schedule");
  await other.page.close();

  await lab.press("Export");
  await expect(lab.dialog.getByRole("list", { name: "Charts" }).getByRole("listitem")).toHaveCount(2);
  const table = (await lab.downloaded(lab.button("Table as CSV"))).toString();
  expect(table).toMatch(/^\uFEFF?Policy,Run,.*\r?\nstaged,stopped,.*\r?\nmin-min,finished,/);
});

test("a sweep of a machine's count is shared, and says when it is out of date", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Sweep");
  await lab.field("Experiment").selectOption("Your own sweep");
  await lab.field("Run on").selectOption("This scenario");
  await lab.field("What to vary, 1").selectOption("A field of a machine");
  await lab.fill("Entry to vary, 1", "large");
  await lab.fill("Values of Count of large", "1..3");
  await tickOnly(lab, ["min-min"]);
  await lab.press("Run sweep");
  await done(page);
  const flags = "--vary machines.large.count=1..3 --policies min-min --seeds 3 --csv";
  const native = beamlab(`sweep - ${flags}`, JSON.stringify(example("tiny")));
  expect(await downloaded(lab, "CSV")).toBe(native);
  const link = await sharedLink(lab);

  await lab.field("Field to vary, 1").selectOption("Speed");
  await expect(page.getByText("These results are out of date: the form has changed")).toBeVisible();
  await page.goto(link);
  await expect(lab.field("Values of Count of large")).toHaveValue("1..3");
  await done(page);
  await expect(page.getByText("out of date")).toHaveCount(0);
  expect(await downloaded(lab, "CSV")).toBe(native);
});
