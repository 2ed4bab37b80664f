// Tables, timelines, hints about mistakes, the end of a lesson, and tracks.
import { deflateRawSync } from "node:zlib";
import { expect, projectFile, test } from "./lab.js";

const LINK = `#exercise=1.${deflateRawSync(projectFile("tests/fixtures/lesson-v1-kinds.json")).toString("base64url")}`;

const told = (page) => page.locator(".told-box");

/** The middle of a square, on a timeline of one machine. */
async function middle(page, square, lane = 0) {
  const [length, lanes] = await page
    .locator(".pad .squares")
    .first()
    .evaluate((element) =>
      ["--squares", "--lanes"].map((name) => Number(getComputedStyle(element).getPropertyValue(name))),
    );
  const box = await page
    .locator(".pad .squares")
    .nth(Math.floor(square / length))
    .boundingBox();
  return {
    x: box.x + (((square % length) + 0.5) * box.width) / length,
    y: box.y + ((lane + 0.5) * box.height) / lanes,
  };
}

async function drag(lab, task, from, to, lane = 0) {
  await lab.button(task).click();
  const start = await middle(lab.page, from, lane);
  const end = await middle(lab.page, to - 1, lane);
  await lab.page.mouse.move(start.x, start.y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(end.x, end.y, { steps: 3 });
  await lab.page.mouse.up();
}

async function openAt(lab, question) {
  await lab.open(LINK);
  await lab.press(`Question ${question}, open`);
}

test("a table marks its wrong cells, names the mistake, and at last shows the answers", async ({
  lab,
  page,
}) => {
  await openAt(lab, 1);
  await lab.fill("B: Finish, s", "10");
  await lab.press("Check");
  await expect(lab.alert).toHaveText("Fill in every cell first.");
  await lab.fill("B: Waiting, s", "7");
  await lab.fill("C: Finish, s", "7");
  await lab.fill("C: Waiting, s", "5");
  await lab.press("Check");
  await expect(told(page)).toContainText("The 2 cells marked ✕ are wrong.Waiting counts from the arrival.");
  await page.reload();
  await expect(told(page)).toContainText("Waiting counts from the arrival.");
  await expect(lab.field("B: Finish, s")).toHaveAttribute("aria-invalid", "false");
  await expect(lab.field("B: Waiting, s")).toHaveAttribute("aria-invalid", "true");
  await lab.fill("B: Waiting, s", "6");
  await expect(lab.field("B: Waiting, s")).toHaveAttribute("aria-invalid", "false");
  await lab.press("Check");
  await expect(page.locator(".fill-in ins")).toHaveText(["3"]);
});

test("a timeline is dragged and then typed, while the lab stands still", async ({ lab, page }) => {
  await openAt(lab, 2);
  await expect(lab.count).toContainText("step 0");
  await expect(lab.button("Step")).toBeDisabled();
  await expect(lab.field("Policy")).toBeDisabled();
  await expect(lab.button("Compare the classics")).toBeDisabled();
  await drag(lab, "A", 0, 5);
  await lab.press("Check");
  await expect(lab.alert).toHaveText("Draw B first.");
  await drag(lab, "B", 5, 8);
  await drag(lab, "C", 8, 10);
  await lab.press("Check");
  await expect(told(page)).toContainText("first goes wrong at 2 s.You let each task run to its end.");
  await lab.press("Clear all");
  await page.keyboard.press("Tab");
  for (const key of ["Home", "ArrowRight", ..."12 33111", "Backspace", ..."21", "ArrowLeft"])
    await page.keyboard.press(key);
  await expect(page.getByText("cpu, 9 to 10 s: A")).toBeVisible();
  await lab.press("Check");
  await expect(told(page)).toContainText("Right.");
  await expect(lab.field("Policy")).toBeEnabled();
  await expect(lab.button("Compare the classics")).toBeEnabled();
  await expect(lab.count).not.toContainText("step 0");
});

test("a wide job takes its cores in one drag, which may run over the end of a line", async ({
  lab,
  page,
}) => {
  await openAt(lab, 3);
  await drag(lab, "J3", 0, 5, 1);
  await drag(lab, "J1", 0, 6);
  await drag(lab, "J2", 6, 10, 2);
  await drag(lab, "J4", 10, 20, 3);
  await lab.press("Check");
  await expect(told(page)).toContainText("Right.");
});

test("the lab drains a node, and the lesson ends in the script editor", async ({ lab, page }) => {
  await openAt(lab, 6);
  await page.getByRole("radio", { name: "It is stranded" }).check();
  await lab.press("Check");
  await expect(page.locator("main")).toContainText("Draining north");
  await lab.press("Next", "Open the script editor");
  await expect(page.locator(".cm-content")).toContainText("def ");
  await expect(page.getByRole("region", { name: "Lesson", exact: true })).toHaveCount(0);
  await expect(lab.field("Policy")).toBeEnabled();
});

test("an embedded lesson stays open beside the script that it ends in", async ({ lab, page }) => {
  await lab.open(`${LINK}&embed=1`);
  await lab.press("Question 6, open");
  await page.getByRole("radio", { name: "It is stranded" }).check();
  await lab.press("Check", "Next", "Open the script editor");
  await expect(page.locator(".cm-content")).toContainText("def ");
  await lab.press("Lesson");
  await expect(page.getByText("Make B wait less than 5 s.")).toBeVisible();
});

test("a link opens a track, which counts its lessons and leads from one to the next", async ({
  lab,
  page,
}) => {
  const done = JSON.parse(projectFile("tests/fixtures/answers-v1.json")).lessons[0];
  await page.addInitScript(
    (saved) => (localStorage["beamlab.progress.makespan"] = saved),
    JSON.stringify(done),
  );
  await lab.open("#track=search");
  await expect(lab.dialog.getByRole("button", { name: /^Search/ })).toContainText(/1 of \d+ lessons done/);
  await lab.dialog.getByRole("button", { name: /^1\. Makespan and cost/ }).click();
  await lab.press("Next lesson");
  await expect(page.getByRole("heading", { name: "Dominance and the front" })).toBeVisible();
  await lab.press("Lessons", "For teachers");
  await expect(lab.dialog.getByLabel("Kubernetes", { exact: true })).toHaveValue(
    `${lab.url}#track=kubernetes`,
  );
  await page.goto(`${lab.url}#track=serch`);
  await lab.press("Tracks");
  await expect(lab.alert).toContainText('there is no track "serch"');
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test("a finger draws, and a second tap rubs out", async ({ lab, page, context }) => {
    await openAt(lab, 2);
    await lab.button("B").tap();
    await page.locator(".pad").scrollIntoViewIfNeeded();
    const screen = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", await middle(page, 2));
    await touch("touchMove", await middle(page, 5));
    await touch("touchEnd");
    await expect(lab.button("B")).toHaveText("B4 s");
    const { x, y } = await middle(page, 5);
    await page.touchscreen.tap(x, y);
    await expect(lab.button("B")).toHaveText("B3 s");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
