// The stage: what a newcomer sees, how panels are moved, and the page on a phone and in a course page.
import { controlsOutsideCharts } from "./legibility.js";
import { example, expect, Lab, linkTo, projectFile, test } from "./lab.js";

test.use({ viewport: { width: 1280, height: 720 } });

const region = (page, name) => page.getByRole("region", { name, exact: true });
const places = (page) =>
  page
    .locator(".slot")
    .evaluateAll((all) => all.map((slot) => [slot.dataset.panel, slot.offsetWidth, slot.offsetHeight]));

async function shareOfWindow(locator) {
  const { width, height } = await locator.boundingBox();
  const window = locator.page().viewportSize();
  return (width * height) / (window.width * window.height);
}

test("a first visit is one picture and few controls, and the editor is a click away", async ({
  lab,
  page,
}) => {
  await lab.visit();
  await expect(lab.count).toContainText("of 131");
  const controls = await page.evaluate(controlsOutsideCharts);
  expect(controls.length, controls.join(", ")).toBeLessThanOrEqual(30);
  expect(controls).toEqual(expect.arrayContaining(["Lessons", "Help"]));
  await expect(page.getByText("A playground for cluster scheduling.")).toBeInViewport();

  await lab.press("Editor");
  for (const part of [lab.field("Work of align"), lab.tree, lab.front])
    await expect(part).toBeInViewport({ ratio: 1 });
  await page.getByRole("separator", { name: "Divider of the editor" }).press("ArrowRight");
  expect((await page.getByRole("complementary", { name: "Editor" }).boundingBox()).width).toBeCloseTo(
    0.39 * 1280,
    0,
  );
  await page.reload();
  await expect(lab.field("Work of align")).toBeVisible();
  await lab.press("Editor", "To the start");
  await expect(lab.front).toBeHidden();

  for (const name of ["tiny", "place-first", "queue-batches", "colocate-one-host", "admit-surge"]) {
    await lab.visit(`${linkTo(example(name))}&lab=${name === "tiny" ? "plan" : name.split("-")[0]}`);
    await expect(page.getByRole("banner")).toContainText(example(name).name);
    await expect.poll(() => shareOfWindow(page.locator(".staged .plot")), name).toBeGreaterThan(0.35);
  }
});

test("panels move by button, key and divider, and a link holds where they are", async ({
  lab,
  page,
  context,
}) => {
  await lab.visit();
  await lab.press("Maximise Timeline");
  expect(await shareOfWindow(lab.timeline)).toBeGreaterThan(0.8);
  await expect(lab.button("Restore the panels")).toBeFocused();
  await lab.press("Code");
  const picture = await lab.timeline.boundingBox();
  expect((await region(page, "Pseudocode").boundingBox()).x).toBeGreaterThan(picture.x + picture.width);
  await lab.press("Code");
  await page.keyboard.press("Escape");

  await lab.front.hover();
  await lab.press("Put Pareto front on the stage");
  expect(await shareOfWindow(lab.front)).toBeGreaterThan(0.4);
  await lab.button("Maximise Timeline").focus();
  await page.keyboard.press("t");
  await expect(page.locator(".staged")).toHaveAttribute("data-panel", "timeline");
  await page.keyboard.press("m");
  await expect(page.locator(".slot")).toHaveCount(1);
  await page.keyboard.press("m");

  const upright = page.getByRole("separator", { name: "Divider of the stage" });
  await upright.hover();
  await page.mouse.down();
  await page.mouse.move(640, 300);
  await page.mouse.up();
  await expect(upright).toHaveAttribute("aria-valuenow", "50");
  await upright.press("ArrowLeft");
  await expect(upright).toHaveAttribute("aria-valuenow", "46");
  await expect(lab.count).toContainText("step 4 ");
  await lab.show("This step");
  await expect(lab.candidates.locator("tr[aria-current]")).toBeInViewport();
  const before = await places(page);
  await page.getByRole("separator", { name: /^Divider under/ }).press("ArrowUp");
  await expect.poll(() => places(page)).not.toEqual(before);

  const arranged = await places(page);
  await lab.press("Share");
  const reader = await new Lab(await context.newPage(), await lab.field("Link").inputValue()).visit();
  await expect.poll(() => places(reader.page)).toEqual(arranged);
  await page.reload();
  await expect.poll(() => places(page)).toEqual(arranged);
});

test("the frozen link opens in its arrangement", async ({ lab, page }) => {
  await lab.visit(new URL(projectFile("tests/fixtures/link-v1-arrangement.txt")).hash);
  await expect(page.locator(".maximised > .staged")).toHaveAttribute("data-panel", "timeline");
  await expect(region(page, "Pseudocode")).toBeVisible();
  await lab.press("Restore the panels", "Code");
  await expect(page.locator(".staged")).toHaveAttribute("data-panel", "front");
  await expect(lab.candidates).toBeVisible();
});

test("a maximised panel keeps an open question's answer to itself", async ({ lab }) => {
  await lab.visit("#lesson=greedy");
  await lab.press("Question 2, open", "Maximise Search tree");
  await expect(lab.button("Restore the panels")).toBeVisible();
  await expect(lab.tree.locator("svg text").first()).toBeHidden();
  await expect(lab.sentence).toBeHidden();
});

test("on a phone Code opens in sight, and the player hides nothing in landscape", async ({ lab, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await lab.visit();
  await lab.press("Code");
  const box = (name) => region(page, name).boundingBox();
  const bottom = ({ y, height }) => y + height;
  await expect.poll(async () => (await box("Player")).y - bottom(await box("Pseudocode"))).toBeGreaterThan(0);
  await expect(lab.tree).toBeInViewport({ ratio: 0.5 });

  await page.setViewportSize({ width: 844, height: 390 });
  await lab.front.scrollIntoViewIfNeeded();
  await expect(lab.front).toBeInViewport({ ratio: 0.99 });
  await expect(lab.button("Step")).toBeInViewport({ ratio: 1 });
  const front = await box("Pareto front");
  expect((await box("Player")).x).toBeGreaterThan(front.x + front.width);
});

test("an embedded page never scrolls its host", async ({ lab, page }) => {
  const frames = [`${linkTo(example("tiny"))}&step=0&code=1`, "#lesson=greedy"].map(
    (fragment) => `<iframe src="${lab.url}${fragment}&embed=1" width="700" height="600"></iframe>`,
  );
  const body = `<!doctype html><div style="height: 2000px"></div>${frames.join("")}`;
  await page.route(`${lab.url}course`, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${lab.url}course`);
  const [run, lesson] = [0, 1].map((index) => page.locator("iframe").nth(index).contentFrame());
  // A real click would have to scroll to the button.
  const press = (frame, name) => frame.getByRole("button", { name, exact: true }).dispatchEvent("click");
  await expect(run.locator(".count")).toContainText("step 0");
  for (const name of ["Code", "Code", "To the end"]) await press(run, name);
  await expect(run.locator(".count")).toContainText("step 131");
  await press(lesson, "Question 2, open");
  await lesson.getByLabel("medium", { exact: true }).first().dispatchEvent("click");
  await press(lesson, "Check");
  await expect(lesson.locator(".told-box")).toBeVisible();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});
