import { example, expect, linkTo, test } from "./lab.js";

test("selecting a point shows its schedule, and stepping lets go of it", async ({ lab, page }) => {
  await lab.open();
  await lab.press("To the end");
  await lab.points.first().click();
  await expect(lab.timeline).toContainText("The selected point: 20 min, $2.24");
  await expect(lab.timeline.locator(".plot")).toContainText(/large\$[\d.]+alignreport$/);
  await expect(lab.front.getByRole("tooltip")).toContainText("1,200 s, $2.24. Found by Beam 3");
  await page.keyboard.press("ArrowDown");
  await expect(lab.timeline).toContainText("The selected point: 26 min, $2.18");
  await lab.press("Back");
  await expect(lab.timeline).not.toContainText("The selected point");
});

test("a zoomed timeline shows the whole of a shorter schedule", async ({ lab }) => {
  await lab.open(`${linkTo(example("tiny"))}&from=3000&to=4000`);
  await lab.press("To the end");
  await lab.points.last().click();
  await expect(lab.button("Show the whole time")).not.toHaveAttribute("aria-disabled");
  await lab.points.first().click();
  await expect(lab.timeline.locator(".plot")).toContainText("align");
  await expect(lab.button("Show the whole time")).toHaveAttribute("aria-disabled", "true");
});

test("a timeline's table lists the tasks that its drawing merges", async ({ lab }) => {
  const tasks = [{ name: "t", work: 1, count: 900 }];
  await lab.open(`${linkTo({ version: 1, machines: [{ name: "m" }], tasks })}&policy=round-robin`);
  await expect(lab.timeline).toContainText("A grey bar stands for several tasks.");
  await lab.timeline.getByRole("button", { name: "Show as a table" }).click();
  await expect(lab.timeline.getByRole("row", { name: /^m t.*7 6 s 7 s/ })).toBeVisible();
  await lab.timeline.getByRole("button", { name: "Show as a table" }).click();
  await expect(lab.timeline).toContainText("A grey bar stands for several tasks.");
});

test("a deadline or a budget picks the best point within it", async ({ lab }) => {
  await lab.open();
  await lab.press("To the end");
  await lab.fill("Deadline, min", "50");
  await expect(lab.timeline).toContainText("The cheapest within the deadline: 46 min, $1.78");
  await lab.fill("Budget, $", "1.5");
  await expect(lab.front).toContainText("No point fits");
  await lab.fill("Deadline, min", "");
  await expect(lab.timeline).toContainText("The fastest within the budget: 1 h 40 min, $1.48");
});

test("the front shows the points that were overtaken", async ({ lab }) => {
  await lab.open(linkTo(example("cloud-13")));
  await lab.press("To the end");
  await expect(lab.points).toHaveCount(45);
  await expect(lab.front.locator(".plot .overtaken")).toHaveAttribute("d", /^M.*M/);
});

test("pointing at a thing in one view marks it in the others", async ({ lab }) => {
  await lab.open();
  await lab.timeline.getByText("sort", { exact: true }).hover();
  await expect(lab.timeline.getByRole("tooltip")).toHaveText("sort on small: 2,400 s, from 0 s to 2,400 s.");
  await expect(lab.tree.locator(".node.lit")).toHaveAccessibleName(/^sort on small/);
  await expect(lab.page.locator(".row.lit")).toHaveCount(2);
  await lab.candidates.getByRole("row", { name: /medium/ }).hover();
  const lane = await lab.timeline.locator(".lit-ground").boundingBox();
  const name = await lab.timeline.getByText("medium", { exact: true }).boundingBox();
  expect(lane.y < name.y && name.y + name.height < lane.y + lane.height).toBe(true);
  await expect(lab.front.locator(".pointed")).toHaveCount(1);
});

test("the published pruning says why it prunes, and loses a point", async ({ lab }) => {
  await lab.open(linkTo(example("lost-point")));
  await lab.press("To the end");
  await expect(lab.front).toContainText("3 points, not proven");
  await lab.tree.locator(".node.pruned").hover();
  await expect(lab.tree.getByRole("tooltip")).toContainText(
    "short on dear: 10 s, $60.00. Pruned, because it is outside the first layer",
  );
  await lab.press("Sound");
  await expect(lab.front).toContainText("4 points, proven");
  await expect(lab.points.first()).toHaveAccessibleName(/^12 s, \$96/);
});

test("the tree pans, zooms and folds", async ({ lab, page }) => {
  await lab.open();
  await lab.press("Beam 2");
  const nodes = lab.tree.locator(".node");
  const folded = await nodes.count();
  await lab.tree
    .getByRole("button", { name: /^Unfold/ })
    .first()
    .click();
  expect(await nodes.count()).toBeGreaterThan(folded);
  await lab.press("Reset view");
  await expect(nodes).toHaveCount(folded);

  await lab.tree.getByRole("button", { name: /^Fold/ }).first().click();
  expect(await nodes.count()).toBeLessThan(folded);
  await lab.press("Reset view");

  const latest = lab.tree.locator(".latest .box");
  const start = await latest.boundingBox();
  await page.mouse.move(start.x + 20, start.y + 10);
  await page.mouse.down();
  await page.mouse.move(start.x - 80, start.y - 40, { steps: 4 });
  await page.mouse.up();
  expect((await latest.boundingBox()).x).toBeCloseTo(start.x - 100, 0);
  await page.mouse.wheel(0, 100);
  await expect.poll(async () => (await latest.boundingBox()).width).toBeLessThan(start.width * 0.9);
  await lab.press("Zoom in", "Zoom in");
  expect((await latest.boundingBox()).width).toBeGreaterThan(start.width * 1.1);
});

test("with 46 machines the tree bundles those outside the beam", async ({ lab }) => {
  await lab.open(linkTo(example("cloud-46")));
  await expect(lab.tree.locator(".latest")).toBeInViewport({ ratio: 1 });
  const drawn = await lab.tree.locator(".node").count();
  await lab.tree.getByRole("button", { name: "Show 43 outside the beam" }).first().click();
  await expect(lab.tree.locator(".node")).toHaveCount(drawn + 42);
});

test("tasks of length 0 are each visible", async ({ lab }) => {
  const tasks = [
    { name: "blink", count: 2, work: 0 },
    { name: "real", work: 60 },
  ];
  await lab.open(linkTo({ version: 1, machines: [{ name: "m" }], tasks }));
  const pins = lab.timeline.locator(".plot path[d$='l-4.5 8z']");
  for (const [index, name] of ["blink-1", "blink-2"].entries()) {
    await pins.nth(index).hover();
    await expect(lab.timeline.getByRole("tooltip")).toContainText(`${name} on m: 0 s`);
  }
});

test("a task that cannot run is listed with its reason", async ({ lab }) => {
  await lab.open(
    linkTo({ version: 1, machines: [{ name: "m" }], tasks: [{ name: "wide", work: 1, cores: 8 }] }),
  );
  await expect(lab.timeline).toContainText(
    "wide: 0 of 1 machine can run it: 1 has too few cores (it needs 8)",
  );
  await expect(lab.front).toHaveCount(0);
});

test("a scenario beyond Plan's limit says so, and one edit mends it", async ({ lab }) => {
  await lab.open(
    linkTo({
      version: 1,
      machines: [{ name: "m", count: 20_000 }],
      tasks: [{ name: "t", count: 501, work: 1 }],
    }),
  );
  await expect(lab.alert).toContainText("Plan's limit of 10,000,000 pairs");
  await lab.fill("Count of t", "3");
  await expect(lab.points).toHaveCount(1);
});

test("names are shown as text", async ({ lab, page }) => {
  const evil = `<img src=x onerror="window.ran=1"></svg><script>window.ran=1</script>`;
  const machines = [{ name: evil, labels: { [evil]: evil } }];
  await lab.open(
    linkTo({
      version: 1,
      name: evil,
      currency: "<b>",
      machines,
      tasks: [{ name: evil, work: 1, rules: [{ key: evil, value: evil }] }],
    }),
  );
  await expect(lab.sentence).toContainText(`${evil} goes to ${evil}`);
  await lab.tree.locator(".node").hover();
  await expect(lab.tree.getByRole("tooltip")).toContainText(evil);
  expect(
    await page.evaluate(() => [window.ran, document.querySelectorAll("#app img[src=x], #app script").length]),
  ).toEqual([undefined, 0]);
});

for (const name of ["tiny", "cloud-46", "labels"]) {
  test(`${name} fits 1366 x 768 without scrolling, and a phone without scrolling sideways`, async ({
    lab,
    page,
  }) => {
    const overflow = () =>
      page
        .locator("html")
        .evaluate((html) => [html.scrollWidth - html.clientWidth, html.scrollHeight - html.clientHeight]);
    const clipped = () =>
      page
        .locator(".panel, .panel h2, header, .player")
        .evaluateAll((boxes) =>
          boxes
            .filter((box) => box.scrollWidth > box.clientWidth)
            .map((box) => box.className || box.textContent),
        );
    await page.setViewportSize({ width: 1366, height: 768 });
    await lab.visit(`${linkTo(example(name))}&step=60`);
    for (const part of [lab.tree, lab.front, lab.timeline, lab.sentence, lab.button("Step")]) {
      await expect(part).toBeInViewport({ ratio: 1 });
    }
    expect([await overflow(), await clipped()]).toEqual([[0, 0], []]);
    await page.setViewportSize({ width: 360, height: 740 });
    await expect.poll(async () => [(await overflow())[0], await clipped()]).toEqual([0, []]);
  });
}

test("the theme follows the system until the user switches it", async ({ lab, page }) => {
  const brightness = () =>
    page.locator("body").evaluate((body) => Number(getComputedStyle(body).backgroundColor.match(/\d+/)[0]));
  await page.emulateMedia({ colorScheme: "dark" });
  await lab.open();
  expect(await brightness()).toBeLessThan(50);
  await lab.press("Switch between light and dark");
  await lab.open();
  expect(await brightness()).toBeGreaterThan(200);
});

test("with a deadline set, the timeline still follows the steps, and the deadline keeps its unit", async ({
  lab,
}) => {
  await lab.open();
  await lab.press("LDS");
  await lab.fill("Deadline, min", "50");
  await expect(lab.timeline).toContainText("The cheapest within the deadline");
  await lab.press("Step");
  await expect(lab.timeline).toContainText("1 of 4 tasks placed");
  await expect(lab.front.locator(".callout")).toHaveText("46 min, $1.78");
  await lab.press("To the start");
  await expect(lab.field("Deadline, min")).toHaveValue("50");
  await lab.press("To the end");
  await lab.fill("Deadline, min", "5");
  await expect(lab.front.locator(".picked")).toHaveCount(0);
});

test("on a large screen the page grows, and a click still finds its point and its path", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  await lab.open();
  await lab.press("To the end");
  await lab.points.first().click();
  await expect(lab.timeline).toContainText("The selected point: 20 min, $2.24");
  await page.mouse.move(0, 0);
  await expect(lab.tree.locator(".node.lit").first()).toHaveAccessibleName(/^align on large/);
  await expect(lab.sentence).toBeInViewport({ ratio: 1 });
});
