import { Lab, example, expect, linkTo, projectFile, test } from "./lab.js";

test("a shared link restores scenario, settings, step and selection in a new profile", async ({
  lab,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.open();
  await lab.fill("Price of large", "4");
  await lab.fill("Preference", "0.25");
  await lab.press("Published", "Beam 2", "Step", "Step");
  await lab.fill("Budget, $", "1.7");
  await lab.points.nth(1).click();
  await lab.settled();
  const scenario = await lab.saved();
  await lab.press("Share");
  await expect(lab.dialog).toContainText("The link is copied");
  const link = await lab.page.evaluate(() => navigator.clipboard.readText());

  const profile = await browser.newContext();
  const reader = await new Lab(await profile.newPage(), link).open();
  for (const part of ["sentence", "count", "timeline", "candidates"]) {
    await expect(reader[part]).toHaveText(await lab[part].textContent());
  }
  await expect(reader.timeline).toContainText("The selected point");
  await expect(reader.field("Budget, $")).toHaveValue("1.7");
  expect(await reader.saved()).toEqual(scenario);
  await profile.close();
});

test("the frozen version-1 link opens whole, at its step and selection", async ({ lab }) => {
  await lab.open(projectFile("tests/fixtures/link-v1.txt").trim());
  expect(await lab.saved()).toEqual(JSON.parse(projectFile("tests/fixtures/scenario-v1.json")));
  await expect(lab.count).toContainText("step 14 ");
  await expect(lab.stage).toHaveText("Beam 2");
  await expect(lab.timeline).toContainText("The selected point");
  await expect(lab.field("Deadline, min")).toHaveValue("120");
  await expect(lab.field("Budget, R$")).toHaveValue("0.5");
});

test("the frozen version-1 autosave opens whole", async ({ lab, page }) => {
  const stored = JSON.parse(projectFile("tests/fixtures/autosave-v1.json"));
  await page.addInitScript((stored) => Object.assign(localStorage, stored), stored);
  await lab.open();
  expect(await lab.saved()).toEqual(JSON.parse(Object.values(stored)[0]).scenario);
});

test("a damaged link gets a message, and the last good scenario stays", async ({ lab, page }) => {
  await lab.open();
  await lab.fill("Scenario name", "Mine");
  await lab.open(linkTo(example("labels")).slice(0, -25));
  await expect(lab.alert).toContainText(/cut short\. Copy the whole link again/);
  await page.reload();
  await expect(lab.alert).toContainText("The link could not be opened");
  await expect(lab.field("Scenario name")).toHaveValue("Mine");

  await lab.open(`${linkTo(example("labels"))}&policy=stage`);
  await expect(lab.alert).toContainText('Write "staged"');
  await expect(lab.field("Scenario name")).toHaveValue("Labels change the front");
});

test("a link wins over autosaved work, and never destroys it", async ({ lab, page }) => {
  await lab.open();
  await lab.fill("Scenario name", "Mine");
  await page.goto("about:blank");
  await lab.open(linkTo(example("labels")));
  await lab.fill("Work of payroll", "5");
  await page.reload();
  await expect(lab.field("Work of payroll")).toHaveValue("5");
  await lab.press("Recent");
  await expect(lab.dialog.locator(".card strong")).toHaveText(["Labels change the front", "Mine"]);
  await lab.dialog.getByRole("button", { name: /^Mine/ }).click();
  await expect(lab.field("Work of align")).toHaveValue("3600");
});

test("two tabs do not overwrite each other", async ({ lab, page, context, site }) => {
  await lab.open();
  await lab.fill("Scenario name", "First tab");
  const second = await new Lab(await context.newPage(), site).open();
  await expect(second.field("Scenario name")).toHaveValue("First tab");
  await second.fill("Scenario name", "Second tab");
  // A window opened by the page starts with a copy of its session storage, as a duplicated tab does.
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void window.open(location.href)),
  ]);
  const third = new Lab(popup, site);
  await third.fill("Scenario name", "Third tab");

  for (const [tab, name] of [
    [lab, "First tab"],
    [second, "Second tab"],
    [third, "Third tab"],
  ]) {
    await tab.page.reload();
    await expect(tab.field("Scenario name")).toHaveValue(name);
    await tab.fill("Work of align", "1");
  }
  expect(await page.evaluate(() => localStorage.length)).toBe(3);
});

test("full storage gives a message, and loses nothing on screen", async ({ lab, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await lab.open();
  await lab.fill("Work of align", "99");
  await expect(lab.alert).toContainText("storage is full");
  await page.reload();
  await expect(lab.alert).toContainText("storage is full");
  expect((await lab.saved("Save as a file")).tasks[0].work).toBe(99);
});

test("blocked storage gives a message, and the app and its lessons go on working", async ({ lab, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await lab.visit();
  await lab.press("Editor");
  await lab.fill("Work of align", "99");
  await expect(lab.alert).toContainText("blocks storage");
  expect((await lab.saved("Save as a file")).tasks[0].work).toBe(99);

  await lab.open("#lesson=makespan");
  const lesson = page.getByRole("region", { name: "Lesson", exact: true });
  await lesson.getByRole("radio").first().check();
  await page.keyboard.press("Enter");
  await expect(lesson.locator(".told-box")).toBeVisible();
  await expect(lesson).toContainText("does not store your answers");
});

test("a large draft is saved after a pause, and at once if the page is left", async ({ lab, page }) => {
  const tasks = Array.from({ length: 12_000 }, (_, index) => ({ name: `t${index}`, work: 1 }));
  await lab.open(`${linkTo({ version: 1, machines: [{ name: "m" }], tasks })}&step=0`);
  await lab.fill("Work of t0", "77");
  await expect
    .poll(() => page.evaluate(() => Object.values(localStorage).join().includes('"work":77')))
    .toBe(true);
  await lab.field("Work of t1").fill("88");
  await page.reload();
  await expect(lab.field("Work of t1")).toHaveValue("88");
});

test("an edit is kept if the page is left while rendering has paused", async ({ lab, page }) => {
  await lab.open();
  // Every render now seems slow, so Yew waits for a timer, and none fires.
  await page.evaluate(() => {
    let now = Date.now();
    Date.now = () => (now += 100);
    window.setTimeout = () => 0;
  });
  await lab.field("Work of sort").fill("66");
  await lab.field("Work of align").fill("77");
  await page.reload();
  await expect(lab.field("Work of align")).toHaveValue("77");
  await expect(lab.field("Work of sort")).toHaveValue("66");
});

test("a long link comes with a warning and the offer of a file", async ({ lab }) => {
  const tasks = Array.from({ length: 2000 }, (_, index) => ({ name: `t${index}`, work: index ** 3 % 9973 }));
  await lab.open(linkTo({ version: 1, machines: [{ name: "m" }], tasks }));
  await lab.press("Share");
  await expect(lab.dialog.getByRole("alert")).toContainText("cut links above 8,000");
  expect((await lab.saved("Save as a file")).tasks).toEqual(tasks);
});

test("a reload returns to an unchanged example, at the same step", async ({ lab, page }) => {
  await lab.open();
  await lab.click("Examples");
  await page.getByRole("button", { name: /^Labels change/ }).click();
  await lab.press("Step", "Step");
  await page.reload();
  await expect(lab.field("Scenario name")).toHaveValue("Labels change the front");
  await expect(lab.count).toContainText("step 6 ");
});
