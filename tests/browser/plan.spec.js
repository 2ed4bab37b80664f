// Plan's switches, its tuned search, its baselines and its bills.
import { example, expect, linkTo, test } from "./lab.js";

const cloud = example("cloud-46");
const firstTasks = (count, machines = cloud) => ({ ...machines, tasks: cloud.tasks.slice(0, count) });
const region = (page, name) => page.getByRole("region", { name, exact: true });

test("each switch lowers the node count, and only the cap costs the proof", async ({ lab, page }) => {
  await lab.open(linkTo(firstTasks(4, example("cloud-13"))));
  await lab.press("To the end");
  const nodes = async () => Number((await page.locator(".node-count").textContent()).replace(/\D/g, ""));
  for (const name of ["Longest task first", "Skip interchangeable machines", "Lower bounds"]) {
    const before = await nodes();
    await lab.field(name).check();
    await expect.poll(nodes).toBeLessThan(before);
    await lab.settled();
    await expect(lab.front).toContainText("10 points, proven");
  }
  await lab.fill("Widest beam", "2");
  await expect(lab.front).toContainText("not proven");
});

test("Solve proves a small front, and streams a large one until it is cancelled", async ({ lab, page }) => {
  await lab.open(linkTo(firstTasks(8)));
  await lab.press("Solve");
  await expect(lab.front).toContainText("180 points, proven");

  const tasks = Array.from({ length: 60 }, (_, n) => ({ name: `t${n}`, work: 100 + ((n * 7919) % 9973) }));
  await lab.open(linkTo({ ...cloud, tasks }));
  await expect(lab.tree).toBeVisible();
  await lab.button("Solve").click();
  await expect(lab.front).toContainText("lower bound");
  await expect(region(page, "Progress")).toContainText(/\(gap\)[\d.]+%/);
  await lab.press("Cancel");
  await expect(lab.front).toContainText(/points? so far/);
  await expect(lab.button("Solve")).toBeEnabled();
});

test("Min-Min shows its choices step by step", async ({ lab }) => {
  const machines = [{ name: "slow" }, { name: "fast", speed: 2 }];
  const tasks = [
    { name: "a", work: 12 },
    { name: "b", work: 4 },
  ];
  await lab.open(`${linkTo({ version: 1, machines, tasks })}&policy=min-min&step=1`);
  await expect(lab.sentence).toContainText("b goes to fast and finishes at 2 s");
  await expect(lab.candidates.getByRole("row")).toHaveCount(3);
  await lab.press("Step");
  await expect(lab.timeline).toContainText("The schedule: 8 s");
});

test("a pipeline's timeline and bill show what the money bought", async ({ lab, page }) => {
  const machines = [{ name: "m", price: 3600, startup: 30, billing: 50, bandwidth: 10 }];
  const tasks = [
    { name: "align", work: 20, size: 100 },
    { name: "merge", work: 20, after: ["align"] },
  ];
  await lab.open(`${linkTo({ version: 1, machines, tasks })}&policy=heft`);
  for (const words of ["1 min 20 s, $100", "booting", "transfer", "billed idle", "critical path"]) {
    await expect(lab.timeline).toContainText(words);
  }
  await lab.press("Maximise Bill");
  for (const sum of ["$40.00", "$10.00", "$30.00", "$20.00", "$100.00"]) {
    await expect(region(page, "What the money bought").getByText(sum, { exact: true }).first()).toBeVisible();
  }
});

test("a limit typed as a point shows it picks that point, and one that nothing meets shows no schedule", async ({
  lab,
}) => {
  // slow takes 4,571.43 s for $0.19048, and fast 3,200 s for $0.88889.
  const machines = [
    { name: "slow", speed: 0.7, price: 0.15 },
    { name: "fast", price: 1 },
  ];
  await lab.open(
    `${linkTo({ version: 1, machines, tasks: [{ name: "t", work: 3200 }] })}&policy=brute-force`,
  );
  await lab.fill("Budget, $", "$0.190");
  await expect(lab.timeline).toContainText("The fastest within the budget: 1 h 16 min, $0.190");
  await lab.fill("Budget, $", "0.1");
  await expect(lab.timeline).toContainText("No point is within the limits");
  await lab.fill("Budget, $", "");
  await lab.fill("Deadline, min", "1 h 16 min");
  await expect(lab.timeline).toContainText("The cheapest within the deadline: 1 h 16 min");
});

test("a pipeline's front is the best for its order, until Solve proves it for all orders", async ({
  lab,
}) => {
  const tasks = [
    { name: "a", work: 7 },
    { name: "b", work: 1 },
    { name: "c", work: 4, after: ["b"] },
  ];
  await lab.open(`${linkTo({ version: 1, machines: [{ name: "m", count: 2 }], tasks })}&step=1000`);
  await expect(lab.front).toContainText("1 point, best for this order");
  await expect(lab.front).not.toContainText("proven");
  await lab.press("Solve");
  await expect(lab.front).toContainText("1 point, proven");
});

test("the settings for renting change the plan, and are saved", async ({ lab }) => {
  const machines = [{ name: "vm", cores: 2, price: 36 }];
  await lab.open(
    `${linkTo({ version: 1, machines, tasks: [{ name: "t", count: 4, work: 10 }] })}&policy=heft`,
  );
  await expect(lab.timeline).toContainText("40 s");
  await lab.press("As many as fit");
  await expect(lab.timeline).toContainText("20 s, $0.20");
  await lab.press("Any number", "Rented time");
  await expect(lab.timeline).toContainText("10 s, $0.20");
  expect((await lab.saved()).plan).toMatchObject({ sharing: "cores", bill: "rented", elastic: true });
});
