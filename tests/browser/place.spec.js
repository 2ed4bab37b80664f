import { readFileSync } from "node:fs";
import { example, expect, linkTo, projectFile, test } from "./lab.js";

const open = (lab, scenario, more = "") => lab.open(`${linkTo(scenario)}&lab=place${more}`);
const region = (page, name) => page.getByRole("region", { name, exact: true });
const metric = (page, title) => page.locator(".metrics > div", { hasText: title }).locator("dd");

test("a step explains itself, any node says why not, and a blind policy is caught", async ({ lab, page }) => {
  await open(lab, example("place-experiment-1"), "&step=0");
  const [why, map, pods] = ["Explanation", "Cluster", "Pods per node"].map((name) => region(page, name));
  await lab.press("Step");
  await expect(lab.sentence).toContainText("app-a-1 goes to oracle-worker-10: score 109");
  await lab.press("Why not aws-worker-02?");
  await expect(why.getByRole("status")).toHaveText(
    'Not aws-worker-02: its os_type is "linux", which fails os_type=eq-windows.',
  );
  await lab.field("Group by").selectOption("os_type");
  await expect(map.getByText("os_type=windows")).toBeVisible();

  await lab.field("Policy").selectOption("round-robin");
  await lab.settled();
  await expect(metric(page, "compliance")).toHaveText("10%");
  await expect(pods).toContainText("breaks a rule: 45 under round-robin");
  expect(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight)).toBe(true);
});

test("a pending pod names the rule to relax, and the editor's fields change the run", async ({
  lab,
  page,
}) => {
  await open(lab, example("place-first"));
  const why = region(page, "Explanation");
  await expect(why).toContainText("Pending: 0 of 6 nodes");
  await expect(why).toContainText("Relaxing zone=eq-eu would open 1 node");
  await lab.press("Make it a preference");
  await expect(metric(page, "Pending")).toHaveText("0");

  await lab.press("More about web", "Apart: add a rule about other pods");
  await expect(metric(page, "Pending")).not.toHaveText("0");
  await lab.fill("Tolerations of web", "dedicated=gpu:NoSchedule");
  const { apart, tolerations } = (await lab.saved()).tasks[1];
  expect(apart).toEqual([{ pods: ["app=eq-web"] }]);
  expect(tolerations).toEqual([{ key: "dedicated", value: "gpu", effect: "NoSchedule" }]);
});

test("a node dump and Online Boutique are dropped in, placed and explained", async ({ lab, page }) => {
  test.skip(!process.env.BEAMLAB_DATA, "BEAMLAB_DATA is not set");
  const drop = (path) =>
    lab.drop(path.split("/")[1], readFileSync(`${process.env.BEAMLAB_DATA}/k8s/${path}`));
  await lab.open();
  for (const [path, note] of [
    ["nodes/troubleshoot-7nodes.json", "Read 7 nodes"],
    ["apps/online-boutique.yaml", "Read 12 pods"],
  ]) {
    await drop(path);
    await expect(lab.dialog).toContainText(note);
    await lab.dialog.getByRole("button", { name: /^Import/ }).click();
    await expect(lab.dialog).toBeHidden();
    await lab.settled();
  }
  await expect(metric(page, "Placed")).toHaveText("12");
  await lab.field("Pod to explain").selectOption("frontend");
  await lab.press("Why not smallnode-3i74t?");
  await expect(region(page, "Explanation").getByRole("status")).toContainText("it ties with repldev-marc");

  await drop("docs-examples/malformed-node-affinity.yaml");
  await expect(lab.dialog).toContainText("line 8");
  await lab.press("Close");
  await expect(metric(page, "Placed")).toHaveText("12");
});

test("a dump opens as it stands, answers the four questions, and a link holds one", async ({ lab, page }) => {
  await lab.visit();
  await lab.drop("dump.yaml", projectFile("tests/fixtures/cluster-dump.yaml"));
  await expect(lab.dialog).toContainText("Read 4 nodes");
  await lab.drop("prices.csv", "instance type,price\nm5.xlarge,0.2\nm5.2xlarge,0.4\n");
  await expect(lab.dialog).toContainText("Priced 4 nodes");
  await lab.dialog.getByRole("button", { name: /^Import/ }).click();
  const [standing, answer, map] = ["As it stands", "What if", "Cluster"].map((name) => region(page, name));
  await expect(standing).toContainText("report-b: 0 of 4 nodes: 4 have too few cores free");
  await expect(standing.getByRole("row", { name: /^shop/ })).toContainText("35%");
  await expect(lab.field("Policy")).toHaveValue("kubernetes");

  const find = async (text) => {
    await lab.field("Find a node or a pod").fill(text);
    await page.keyboard.press("Enter");
    await lab.settled();
  };
  await find("WEB-5d-b");
  await lab.press("How many more fit?");
  await expect(answer).toContainText("6 more copies of web-5d-b fit.");
  await lab.press("Which nodes can go?");
  await expect(answer).toContainText(
    "north-b and south-a can go with nothing stranded, which saves $0.40 an hour",
  );
  await find("south-b");
  await lab.press("How many to add?");
  await expect(lab.sentence).toContainText("With 1 more node like south-b ($0.40 an hour)");
  await expect(map.getByText("south-b-new")).toBeVisible();
  await lab.press("Before");
  await expect(map.getByText("south-b-new")).toBeHidden();
  await lab.press("Drain");
  await expect(answer.getByRole("row", { name: /^After/ })).toHaveText(/^After384/);
  await lab.press("Back");
  await expect(lab.sentence).toContainText("report-a is pending");

  await page.reload();
  await expect(lab.sentence).toContainText("report-a is pending");
  await lab.press("Drop the question");
  await expect(answer).toBeHidden();

  await lab.visit(projectFile("tests/fixtures/link-v1-question.txt").trim());
  await expect(answer).toContainText("Draining north-a, north-b and south-a moves");
  await lab.visit(`${linkTo(example("place-first"))}&lab=place&grow=nowhere`);
  await expect(lab.alert).toContainText('no node is named "nowhere"');
  await expect(map).toBeVisible();
});
