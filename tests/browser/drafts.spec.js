// Drafts, the undo history, and the browser's Back, Forward and reload.
import { Lab, example, expect, linkTo, projectFile, test } from "./lab.js";

const NAME = "Scenario name";
const LABELS = "Labels change the front";

const named = (name, work = 60) => ({
  version: 1,
  name,
  machines: [{ name: "m" }],
  tasks: [{ name: "t", work }],
});
const stored = (scenario, saved = 1) => JSON.stringify({ version: 1, saved, scenario });
const policy = (lab) => lab.page.getByRole("combobox", { name: "Policy", exact: true });
const chosenPolicy = (lab) => policy(lab).locator("option:checked");
const titles = (lab) => lab.dialog.locator(".card strong");

/** The scenarios in local storage, by name. */
async function drafts(page) {
  const entries = await page.evaluate(() => Object.entries(localStorage));
  return entries
    .filter(([key]) => key.startsWith("beamlab.draft."))
    .map(([, text]) => JSON.parse(text).scenario)
    .sort((a, b) => a.name.localeCompare(b.name));
}

async function choosePolicy(lab, name) {
  await policy(lab).selectOption({ label: name });
  await lab.settled();
}

async function openCard(lab, dialog, title) {
  await lab.press(dialog);
  await lab.dialog.getByRole("button", { name: new RegExp(`^${title}`) }).click();
  await expect(lab.dialog).toBeHidden();
  await lab.settled();
}

const waysIn = {
  "a link": (lab) => lab.open(linkTo(example("labels"))),
  "an example": (lab) => openCard(lab, "Examples", LABELS),
  Generate: async (lab) => {
    await lab.press("Generate");
    await lab.dialog.getByRole("button", { name: "Generate" }).click();
  },
};
for (const [way, open] of Object.entries(waysIn)) {
  test(`undoing past ${way} leaves each scenario in its own draft`, async ({ lab, page }) => {
    await lab.open();
    await lab.fill(NAME, "Mine");
    const mine = await lab.saved();
    await open(lab);
    await expect(lab.field(NAME)).not.toHaveValue("Mine");
    const other = await lab.saved();
    await lab.fill(NAME, "Edited");
    await lab.press("Undo", "Undo");
    await expect(lab.field(NAME)).toHaveValue("Mine");
    await lab.fill(NAME, "Mine still");
    await page.reload();
    await expect(lab.field(NAME)).toHaveValue("Mine still");
    expect(new Set(await drafts(page))).toEqual(new Set([{ ...mine, name: "Mine still" }, other]));
  });
}

test("opened links are kept, and Back and Forward move between the scenarios", async ({ lab, page }) => {
  await lab.open();
  await lab.fill(NAME, "Mine");
  await lab.press("Step");
  await lab.open(`${linkTo(named("Theirs"))}&lab=queue`);
  await expect(lab.field(NAME)).toHaveValue("Theirs");
  await openCard(lab, "Examples", LABELS);
  expect((await drafts(page)).map(({ name }) => name)).toEqual(["Mine", "Theirs"]);

  for (const reloads of [false, true]) {
    if (reloads) await page.reload().then(() => lab.settled());
    await page.goBack();
    await expect(lab.field(NAME)).toHaveValue("Theirs");
    await expect(lab.button("Queue")).toHaveAttribute("aria-current", "page");
    await page.goBack();
    await expect(lab.field(NAME)).toHaveValue("Mine");
    await expect(lab.count).toContainText("step 5 ");
    await page.goForward();
    await expect(lab.field(NAME)).toHaveValue("Theirs");
    await page.goForward();
    await expect(lab.field(NAME)).toHaveValue(LABELS);
  }
  expect(await drafts(page)).toHaveLength(2);
});

test("a link of 10,500 tasks outlasts a change of policy, a reload and Back", async ({ lab, page }) => {
  const tasks = Array.from({ length: 10_500 }, (_, index) => ({ name: `t${index}`, work: 1 }));
  await lab.open(`${linkTo({ ...named("Large"), tasks })}&lab=queue&step=0`);
  await choosePolicy(lab, "edf");
  await page.reload();
  await expect(lab.field(NAME)).toHaveValue("Large");
  await expect(chosenPolicy(lab)).toHaveText("edf");
  await openCard(lab, "Examples", LABELS);
  await page.reload();
  await expect(lab.field(NAME)).toHaveValue(LABELS);
  await page.goBack();
  await expect(lab.field(NAME)).toHaveValue("Large");
  await expect(chosenPolicy(lab)).toHaveText("edf");
});

test("reloading a link keeps the step and the deadline that were set since", async ({ lab, page }) => {
  await lab.open(`${linkTo(example("labels"))}&step=2`);
  await lab.press("Step", "Step", "Step");
  await lab.fill("Deadline, min", "45");
  await page.reload();
  await expect(lab.count).toContainText("step 5 ");
  await expect(lab.field("Deadline, min")).toHaveValue("45");
});

test("a double click deletes one draft, which can be put back", async ({ lab, page }) => {
  await lab.open();
  const three = Object.fromEntries([..."ABC"].map((name) => [`beamlab.draft.${name}`, stored(named(name))]));
  await page.evaluate((three) => void Object.assign(localStorage, three), three);
  await lab.press("Recent");
  await lab.button("Delete B").dblclick();
  await expect(lab.button("Undo deleting B")).toBeFocused();
  expect(await drafts(page)).toEqual([named("A"), named("C")]);
  await lab.press("Undo deleting B", "Delete A", "Close", "Recent");
  await lab.dialog.getByText("Deleted drafts").click();
  await lab.press("Undo deleting A");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(three);
});

test("Recent marks the open draft, makes no copies, and tells namesakes apart", async ({
  lab,
  page,
  context,
}) => {
  const link = linkTo(named("Theirs"));
  await lab.open();
  await lab.fill(NAME, "Mine");
  for (const work of ["1", "2"]) {
    await lab.open(link);
    await expect(lab.field(NAME)).toHaveValue("Theirs");
    await openCard(lab, "Recent", "Mine");
    await lab.fill("Work of align", work);
  }
  await page.close();
  const next = await new Lab(await context.newPage(), lab.url).open();
  await next.fill("Work of align", "3");
  expect((await drafts(next.page)).map(({ name }) => name)).toEqual(["Mine", "Theirs"]);

  // The link's first draft is no place for the edits of a second visit.
  await next.open(link);
  await next.fill("Work of t", "61");
  await next.press("Recent");
  await expect(titles(next)).toHaveText(["Theirs", "Theirs", "Mine"]);
  const cards = next.dialog.locator(".card");
  await expect(next.dialog.getByText("Open now")).toHaveCount(1);
  await expect(cards.first()).toHaveAttribute("aria-current", "true");
  await expect(cards.nth(1)).toContainText("Differs from the newer one in t.");
});

test("with storage full, the work and its warning outlast a reload, until there is room", async ({
  lab,
  page,
}) => {
  await lab.open();
  await page.evaluate(
    (text) => {
      localStorage.setItem("beamlab.draft.old", text);
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`other.${size}`, "x".repeat(size));
        } catch {
          // The next is half as large.
        }
      }
    },
    stored(named("Old".padEnd(500, "."), 1)).padEnd(2000),
  );
  await lab.fill("Work of align", "99");
  await expect(lab.alert).toContainText("storage is full");
  await page.reload();
  await expect(lab.field("Work of align")).toHaveValue("99");
  await expect(lab.alert).toContainText("storage is full");

  await lab.press("Recent");
  await lab.dialog.getByRole("button", { name: /^Delete Old/ }).click();
  await lab.press("Close");
  await expect(lab.alert).toBeHidden();
  expect((await drafts(page))[0].tasks[0].work).toBe(99);
});

test("drafts together fill the browser's real quota, but for room for lesson progress", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.fill(NAME, "Small");
  const room = (characters) =>
    page.evaluate((characters) => {
      const used = Object.entries(localStorage).filter(([key]) => key !== "beamlab.draft.filler");
      const taken = used.flat().join("").length + "beamlab.draft.filler".length;
      localStorage.setItem("beamlab.draft.filler", "x".repeat(5_000_000 - taken - characters));
    }, characters);
  await room(100);
  await lab.fill(NAME, "é".repeat(90));
  await expect(lab.alert).toBeHidden();
  await lab.fill(NAME, "é".repeat(120));
  await expect(lab.alert).toContainText("storage is full");
  await page.evaluate(() => localStorage.setItem("beamlab.progress.any", "x".repeat(200_000)));
  await expect(page.evaluate(() => localStorage.setItem("more", "x".repeat(50_000)))).rejects.toThrow(
    /quota/,
  );
});

test("each lab's policy outlasts a change of lab, a reload and the tab", async ({ lab, page, context }) => {
  await lab.open();
  await lab.press("Place");
  await choosePolicy(lab, "spread");
  await lab.press("Queue");
  await choosePolicy(lab, "qts");
  await page.getByRole("checkbox", { name: "Ageing" }).uncheck();
  const check = async (lab) => {
    await lab.press("Place");
    await expect(chosenPolicy(lab)).toHaveText("spread");
    await lab.press("Queue");
    await expect(chosenPolicy(lab)).toHaveText("qts-static");
  };
  await check(lab);
  await page.reload();
  await check(lab);
  await page.close();
  await check(await new Lab(await context.newPage(), lab.url).open());
});

test("the frozen autosave with policies opens in its lab, under its policy", async ({ lab, page }) => {
  const frozen = JSON.parse(projectFile("tests/fixtures/autosave-v1-choices.json"));
  await page.addInitScript((frozen) => Object.assign(localStorage, frozen), frozen);
  await lab.open();
  await expect(chosenPolicy(lab)).toHaveText("edf");
  await lab.press("Place");
  await expect(chosenPolicy(lab)).toHaveText("spread");
  expect(await lab.saved()).toEqual(JSON.parse(Object.values(frozen)[0]).scenario);
});

test("leaving a lesson brings back the scenario that was open, and so does Back", async ({ lab, page }) => {
  const lesson = page.getByRole("region", { name: "Lesson", exact: true });
  await lab.open();
  await lab.fill(NAME, "Mine");
  await lab.press("Step");
  const ways = [
    () => lab.press("Leave the lesson"),
    () => page.reload().then(() => lab.press("Leave the lesson")),
    () => page.goBack(),
  ];
  for (const leave of ways) {
    await openCard(lab, "Lessons", "1\\. ");
    await expect(lab.field(NAME)).not.toHaveValue("Mine");
    await leave();
    await expect(lesson).toBeHidden();
    await expect(lab.field(NAME)).toHaveValue("Mine");
    await expect(lab.count).toContainText("step 5 ");
  }
  await lab.fill(NAME, "Mine still");
  expect((await drafts(page)).map(({ name }) => name)).toEqual(["Mine still"]);
});

test("Ctrl+Z in a lesson's answer leaves the scenario alone", async ({ lab }) => {
  await lab.open("#lesson=makespan");
  await lab.press("Question 2, open");
  await lab.field("Your answer").pressSequentially("12");
  await lab.field("Your answer").press("Control+z");
  await expect(lab.field("Your answer")).not.toHaveValue("12");
  await expect(lab.button("Redo")).toBeDisabled();
});

test("the browser is asked to keep the storage once there is work in it", async ({ lab, page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    navigator.storage.persist = async () => Boolean((window.asked += 1));
  });
  const asked = () => page.evaluate(() => window.asked);
  await lab.open();
  await lab.press("Step", "Queue");
  expect(await asked()).toBe(0);
  await lab.fill(NAME, "Mine");
  await lab.fill("Work of align", "1");
  expect(await asked()).toBe(1);

  await page.reload();
  await lab.open("#lesson=makespan");
  await page.getByRole("radio").first().check();
  expect(await asked()).toBe(0);
  await page.keyboard.press("Enter");
  await expect.poll(asked).toBe(1);
  await lab.press("Recent");
  await expect(lab.dialog).toContainText("Safari does so after seven days without a visit");
});

test.describe("a backup", () => {
  const FROZEN = "tests/fixtures/backup-v1.json";
  const [frozenProgress] = JSON.parse(projectFile(FROZEN)).progress;
  const progress = (page) => page.evaluate(() => JSON.parse(localStorage["beamlab.progress.makespan"]));
  const setProgress = (page, progress) =>
    page.evaluate(
      (text) => localStorage.setItem("beamlab.progress.makespan", text),
      JSON.stringify(progress),
    );
  const restore = async (lab, file, outcome) => {
    await lab.field("Backup file").setInputFiles(file);
    await expect(lab.dialog.locator(".backup")).toContainText(outcome);
  };

  test("carries the drafts and the progress to another browser", async ({ lab, page, browser }) => {
    await lab.open();
    await lab.fill(NAME, "Mine");
    await lab.open(linkTo(named("Theirs")));
    await setProgress(page, frozenProgress);
    await lab.press("Recent");
    const [download] = await Promise.all([page.waitForEvent("download"), lab.press("Save a backup")]);
    const bytes = await lab.downloaded(lab.button("Save a backup"));

    const profile = await browser.newContext();
    const other = await new Lab(await profile.newPage(), lab.url).open();
    await other.drop(download.suggestedFilename(), bytes);
    await expect(titles(other)).toHaveText(["Theirs", "Mine"]);
    expect(await drafts(other.page)).toEqual(await drafts(page));
    expect(await progress(other.page)).toMatchObject(frozenProgress);
    await profile.close();
  });

  test("of version 1 is read, and never over newer work", async ({ lab, page }) => {
    await lab.open();
    await setProgress(page, { ...frozenProgress, answers: { guess: frozenProgress.answers.guess } });
    await lab.press("Recent");
    await restore(lab, FROZEN, "Added 2 drafts. Restored the progress of 1 lesson.");
    expect(await progress(page)).toMatchObject(frozenProgress);
    await restore(lab, FROZEN, "here already");

    await lab.press("Close");
    await openCard(lab, "Recent", "Backed up");
    await expect(chosenPolicy(lab)).toHaveText("edf");
    await lab.fill("Work of t", "5");
    const restarted = { ...frozenProgress, seed: 7 };
    await setProgress(page, restarted);
    await lab.press("Recent");
    await restore(lab, FROZEN, "Added 1 draft. In 1 lesson, this browser has other answers");
    expect((await drafts(page)).map(({ tasks }) => tasks[0].work).sort()).toEqual([5, 600, 70]);
    expect(await progress(page)).toEqual(restarted);
  });

  test("that is none, or is newer, is refused", async ({ lab, page }) => {
    await lab.open();
    await lab.press("Recent");
    await restore(lab, "tests/fixtures/scenario-v1.json", "scenario-v1.json: it is not a backup");
    const buffer = Buffer.from(projectFile(FROZEN).replace('"version": 1', '"version": 2'));
    await restore(lab, { name: "b.json", mimeType: "application/json", buffer }, "its version, 2, is newer");
    expect(await drafts(page)).toEqual([]);
  });
});
