import { Lab, example, expect, linkTo, test } from "./lab.js";
import { serve } from "./server.js";

test("the first visit shows the greedy path of a small example", async ({ lab }) => {
  await lab.open();
  await expect(lab.count).toHaveText(/^step 4 of \d+$/);
  await expect(lab.tree.locator(".node.on-path .name")).toHaveText(["medium", "small", "small", "small"]);
  await expect(lab.points).toHaveAccessibleName("1 h 12 min, $1.62, found by Greedy");
  await expect(lab.timeline.locator(".plot")).toContainText(/small\$0\.72/);
});

test("stepping goes through all three stages to a proven front, and back", async ({ lab }) => {
  await lab.open();
  await lab.press("To the start", "Step");
  await expect(lab.stage).toHaveText("Greedy");
  await expect(lab.sentence).toContainText("align goes to medium (30 min, $0.90 so far)");
  await expect(lab.candidates.locator("tbody tr")).toHaveText([
    /medium.*30 min.*\$0\.90/,
    /small.*1 h.*\$0\.60/,
    /large.*15 min.*\$1\.20/,
  ]);
  await expect(lab.timeline).toContainText("1 of 4 tasks placed");

  await lab.press("Step", "Step", "Step", "Step");
  await expect(lab.stage).toHaveText("LDS");
  await expect(lab.sentence).toContainText("(LDS) leaves the greedy path");
  await lab.press("Next schedule");
  await expect(lab.count).toContainText("step 8 ");

  await lab.press("Next stage", "Step");
  await expect(lab.stage).toHaveText("Beam 2");
  await expect(lab.tree.locator(".node.waiting")).not.toHaveCount(0);
  const views = lab.page.locator("main");
  const before = await views.textContent();
  await lab.press("Back");
  await expect(lab.stage).toHaveText("LDS");
  await lab.press("Step");
  await expect(views).toHaveText(before);

  await expect(lab.front).toContainText(/points? so far/);
  await lab.press("To the end");
  await expect(lab.stage).toHaveText("Beam 3");
  await expect(lab.front).toContainText("15 points, proven");
  await expect(lab.points).toHaveCount(15);
});

test("the keyboard, the scrubber and the strip move the player", async ({ lab, page }) => {
  await lab.open();
  const keys = { ArrowRight: 5, ArrowLeft: 4, n: 8, s: 14, Home: 0 };
  for (const [key, step] of Object.entries(keys)) {
    await page.keyboard.press(key);
    await expect(lab.count).toContainText(`step ${step} `);
  }
  await lab.field("Position in the search").fill("100");
  await expect(lab.count).toContainText("step 100 ");
  await page.keyboard.press("ArrowLeft");
  await expect(lab.count).toContainText("step 99 ");
  await page.keyboard.press("s");
  await expect(lab.front).toContainText("points, proven");
  await lab.press("LDS");
  await expect(lab.count).toContainText("step 14 ");

  await lab.field("Name of task 1").pressSequentially("ns");
  await lab.settled();
  await expect(lab.count).toContainText("step 14 ");
});

test("Play runs at the chosen speed and stops at the end", async ({ lab }) => {
  await lab.open();
  await lab.press("Play", "Pause");
  await lab.field("Speed").selectOption("200 steps/s");
  await lab.button("Play").click();
  await expect(lab.front).toContainText("15 points, proven");
  await expect(lab.button("Play")).toBeVisible();
});

test("a long search pauses, and stays paused", async ({ lab, page }) => {
  await lab.open(linkTo(example("cloud-46")));
  await lab.button("To the end").click();
  await expect(lab.count).toContainText(/step \d{2,},\d{3}|step \d,\d{3},/);
  await lab.press("Pause");
  const step = async () => Number((await lab.count.innerText()).split(" ")[1].replaceAll(",", ""));
  const paused = await step();
  expect(paused).toBeGreaterThan(10_000);
  await page.waitForTimeout(300);
  await lab.press("Back");
  expect(await step()).toBe(paused - 1);
});

test("an edit during a long search takes effect at once", async ({ lab }) => {
  await lab.open(linkTo(example("cloud-46")));
  await lab.button("To the end").click();
  await lab.click("Examples");
  await lab.page.getByRole("button", { name: /^Four tasks/ }).click();
  await expect(lab.count).toContainText("step 4 ");
  await expect(lab.button("Play")).toBeVisible();
});

test("a first visit downloads one program, and a larger search moves to the fast one", async ({ page }) => {
  const site = await serve();
  const programs = () => site.sent.flatMap((name) => name.match(/([a-z]+)_bg\.wasm/)?.[1] ?? []);
  const lab = await new Lab(page, site.url).open();
  await lab.press("To the end");
  await expect(lab.front).toContainText("15 points, proven");
  expect(programs()).toEqual(["app"]);
  await lab.press("To the start", "Step");
  await lab.fill("Count of align", "30");
  await expect(lab.sentence).toContainText("align-1 goes to");
  expect(programs()).toEqual(["app", "player"]);
  site.close();
});

const deaths = {
  throws: () =>
    void setTimeout(() => {
      throw new Error("on purpose");
    }),
  "vanishes without a word": () => self.close(),
};
for (const [how, die] of Object.entries(deaths)) {
  test(`a worker that ${how} is reported and restarted`, async ({ lab }) => {
    await lab.open();
    await lab.press("Step");
    await (await lab.worker("starter")).evaluate(die);
    await lab.button("Step").click();
    await expect(lab.alert).toContainText("It has been restarted");
    await lab.press("To the end");
    await expect(lab.front).toContainText("15 points, proven");
  });
}

test("a worker that cannot load is given up on, until the next edit", async ({ lab, context }) => {
  await context.route("**/worker-loader.js", (route) => route.abort());
  await lab.open();
  await expect(lab.alert).toContainText("It keeps stopping");
  await context.unrouteAll();
  await lab.fill("Work of align", "1800");
  await expect(lab.points).toHaveCount(1);
});
