// From a workflow and a price list to what to rent, and the textbook's policies step by step.
import { example, expect, linkTo, test } from "./lab.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });

/** One task feeds eight, and the last joins them. At 2 GHz each takes 100 s. */
function workflow() {
  const tiles = Array.from({ length: 8 }, (_, n) => `tile${n}`);
  const task = (id, parents, children) => ({
    id,
    name: id,
    parents,
    children,
    inputFiles: parents.map((parent) => `${parent}.out`),
    outputFiles: [`${id}.out`],
  });
  const tasks = [
    task("split", [], tiles),
    ...tiles.map((id) => task(id, ["split"], ["join"])),
    task("join", tiles, []),
  ];
  const specification = { tasks, files: tasks.map(({ id }) => ({ id: `${id}.out`, sizeInBytes: 5e6 })) };
  const execution = { tasks: tasks.map(({ id }) => ({ id, runtimeInSeconds: 100 })) };
  return JSON.stringify({ name: "tiles", schemaVersion: "1.5", workflow: { specification, execution } });
}

const PRICES = `API Name,vCPUs,Clock Speed(GHz),Linux On Demand cost
quad,4 vCPUs,2 GHz,$3.60 hourly
solo,1 vCPUs,2 GHz,$1.80 hourly
`;

test("a workflow, a price list and a deadline lead to what to rent", async ({ lab, page }) => {
  await lab.visit();
  await lab.drop("prices.csv", PRICES);
  await lab.press("Import");
  await lab.drop("tiles.json", workflow());
  await expect(lab.dialog).toContainText("How fast was the machine that recorded these run times?");
  await lab.field("Recorded at, GHz").fill("2");
  await lab.press("Import");

  // One of each type, running one task at a time, needs 600 s.
  const answer = region(page, "What to rent");
  await expect(answer).toBeHidden();
  await page.getByLabel(/^Deadline/).fill("5 min");
  await expect(answer).toContainText("No plan found meets the deadline");

  // Two quads run the tiles for $0.10 each. A solo splits, and another joins, for $0.05 each.
  await lab.press("Use real billing");
  await expect(answer.getByRole("status")).toHaveText("Rent 2 × quad and 2 × solo: 5 min for $0.30.");
  await expect(answer.getByRole("listitem")).toHaveText([
    "2 × quad 4 cores, $3.60 an hour",
    "2 × solo $1.80 an hour",
  ]);
  await expect(lab.button("Use real billing")).toBeHidden();
  for (const words of ["4 cores of quad-1", "rented"]) await expect(lab.timeline).toContainText(words);
  await expect(region(page, "What the money bought")).toContainText("$0.30");
  const { plan, machines, tasks } = await lab.saved();
  expect(plan).toMatchObject({ sharing: "cores", bill: "rented", elastic: true });
  expect(machines.map((machine) => machine.min_billing)).toEqual([60, 60]);
  expect(tasks[1]).toMatchObject({ work: 200, inputs: { split: 5 } });

  await page.keyboard.press("Control+z");
  await expect(lab.button("Use real billing")).toBeVisible();
});

test("the textbook's policies show their tables and their code, forward and back", async ({ lab, page }) => {
  const row = (name) => lab.candidates.getByRole("row", { name });
  await lab.open(`${linkTo(example("plan-heft"))}&policy=heft&step=0`);
  await lab.press("Code");
  await expect(page.locator("main")).toContainText("for each task, by falling rank");
  await row(/^n1 /).getByRole("button", { name: "108" }).press("Enter");
  await expect(page.locator("main")).toContainText("mean time 13 + mean transfer 18 + rank of n2 77 = 108");
  await lab.press("Step", "Step");
  await expect(row(/^n3 /).getByRole("cell")).toHaveText(["80", "32", "34", "✓ 28"]);
  await lab.press("Back");
  await expect(row(/^n3 /).getByRole("cell")).toHaveText(["80", "", "", ""]);
  await lab.press("To the end");
  await expect(lab.sentence).toContainText("That completes the schedule, in 80 s.");
  await expect(lab.timeline).toContainText("data in flight");

  await lab.open(`${linkTo(example("tiny"))}&policy=level-beam&step=2`);
  await expect(row(/kept$/)).toHaveCount(3);
  await lab.fill("Beam width", "2");
  await expect(row(/kept$/)).toHaveCount(2);
  await expect(row(/dropped$/)).toHaveCount(4);

  await lab.open(`${linkTo(example("tiny"))}&policy=best-first&step=2`);
  await expect(page.getByRole("heading", { name: "Open list: 5 nodes" })).toBeVisible();
  await lab.press("To the end");
  await expect(lab.sentence).toContainText("so it is the fastest schedule");
});
