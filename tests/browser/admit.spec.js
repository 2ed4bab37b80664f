import { example, expect, linkTo, test } from "./lab.js";

const open = (lab, scenario, policy = "two-stream") =>
  lab.open(`${linkTo(scenario)}&lab=admit&policy=${policy}`);
const region = (page, name) => page.getByRole("region", { name, exact: true });
const metric = (page, name) =>
  page.locator(".metrics > div", { has: page.getByText(name, { exact: true }) }).locator("dd");

test("a machine is taken down, the cluster recovers, and the link keeps the outage", async ({
  lab,
  page,
}) => {
  const tasks = [
    { name: "long", work: 300, cores: 4, value: 9 },
    { name: "wide", work: 200, cores: 3, value: 5, stream: "grid" },
    { name: "mid", work: 200, cores: 2, value: 4 },
    { name: "small", work: 100, cores: 2, value: 1, arrival: 40 },
  ];
  await open(lab, { version: 1, machines: [{ name: "node", count: 3, cores: 3 }], tasks }, "knapsack");
  await expect(metric(page, "Time")).toHaveText("40 s");
  await expect(metric(page, "Power now")).toHaveText("18");

  await lab.fill("Seconds down", "0");
  await lab.press("Take down");
  await expect(lab.alert).toContainText("would end as it begins");
  await lab.fill("Seconds down", "50");
  await lab.press("Take down");
  await expect(lab.sentence).toHaveText("At 40 s, node-3 goes down; small arrives.");
  await lab.press("Next round");
  await expect(lab.sentence).toContainText("Power is 13, from 18 before the loss");
  await expect(region(page, "Pool")).toContainText("6 of 6");
  await expect(region(page, "Value running (power)")).toContainText("outage");
  await expect(region(page, "Timeline")).toContainText("evicted or stopped");

  await lab.press("Step");
  await expect(lab.sentence).toHaveText("At 1 min 30 s, node-3 comes back up.");
  await lab.press("Step");
  await expect(metric(page, "Power now")).toHaveText("18");
  expect((await lab.saved()).machines[1]).toEqual({
    name: "node-3",
    cores: 3,
    outages: [{ from: 40, to: 90 }],
  });

  await lab.press("Share");
  const link = await lab.dialog.getByRole("textbox").first().inputValue();
  await page.goto("about:blank");
  await lab.open(link.slice(link.indexOf("#")));
  await expect(metric(page, "Retention")).toHaveText("72.222%");
});

test("the chosen set stands beside greedy's, and its search can be stepped through", async ({
  lab,
  page,
}) => {
  await open(lab, example("admit-greedy"), "knapsack");
  const table = page.getByRole("table", { name: "Chosen set" });
  await expect(table.getByRole("row", { name: /genome/ })).toContainText("waits✓ starts");
  await expect(table.getByRole("row", { name: /Gain/ })).toContainText("1916");

  await lab.press("Open search tree");
  await expect(lab.tree).toContainText("the best set is climate and render, worth 19");
  await lab.press("First node");
  await expect(lab.tree.getByRole("img", { name: /^take genome: 12, bound 20/ })).toBeVisible();
  await lab.press("Next node");
  await expect(lab.tree).toContainText("Leave climate. It does not fit");
  await lab.press("Close search tree");

  await lab.fill("Budget", "2");
  await expect(region(page, "Round")).toContainText("Out of budget, gap 20%");
  await lab.fill("Cores of genome", "13");
  await expect(lab.timeline).toContainText("genome: it needs 13 cores, and the whole pool has 12");
});

test("a surge splits the queue until delta is raised", async ({ lab, page }) => {
  await open(lab, example("admit-surge"));
  await expect(region(page, "Queues")).toContainText("Two queues, local leads");
  await expect(region(page, "Round")).toContainText("Round 2 at 1 min, led by grid");
  await expect(metric(page, "Evictions")).toHaveText("4");
  await lab.fill("Delta", "22");
  await expect(region(page, "Queues")).toContainText("One queue");
  await expect(metric(page, "Evictions")).toHaveText("0");

  await lab.press("Stream of model: local", "More about model");
  await lab.fill("Needs of model", "gpu=1");
  await lab.fill("After of model", "plot");
  expect((await lab.saved()).tasks[0]).toMatchObject({ stream: "grid", needs: { gpu: 1 }, after: ["plot"] });
});
