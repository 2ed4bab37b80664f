// Challenges: solving one, handing it in, making one, and marking a class.
import { execFileSync } from "node:child_process";
import { expect, linkTo, projectFile, test } from "./lab.js";

const scoring = (body) => `def score(task, machine):\n    ${body}\n`;
const LPT = scoring("return (-task.work, finish(task, machine))");
const SLOW = { timeout: 60_000 };
const editor = (page) => page.getByRole("textbox", { name: "Script" });
const panel = (page) => page.getByRole("region", { name: "Challenge", exact: true });
const scores = (page, name) => page.getByRole("table", { name: "Scores" }).getByRole("row", { name });
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const beamlab = (...words) => execFileSync("target/debug/beamlab", words, { encoding: "utf8" });

async function write(page, source) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(source);
}

test("a student improves on the template, and the work is kept and handed in", async ({ lab, page }) => {
  await lab.visit();
  await lab.press("Lessons", "Challenges");
  await expect(lab.dialog.locator(".card svg")).toHaveCount(12, SLOW);
  await lab.dialog.getByRole("button", { name: /Render farm/ }).click();
  await expect(editor(page)).toContainText("return finish(task, machine)", SLOW);
  await expect(scores(page, /Your script/)).toContainText("min", SLOW);
  await expect(scores(page, /Textbook/).getByLabel("Reached")).toHaveCount(0);
  await expect(lab.timeline).toContainText("shot");
  await expect(lab.front).toHaveCount(0);

  await write(page, scoring("return None if task.name == 'shot2' else 0"));
  await expect(lab.alert).toContainText("it leaves 1 task out");
  await write(page, LPT);
  await expect(scores(page, /Textbook/).getByLabel("Reached")).toHaveCount(1);
  await lab.press("Run the hidden cases");
  await expect(panel(page).getByLabel("2 of 3 marks")).toBeVisible(SLOW);

  await write(page, scoring("return 7"));
  await expect(lab.button("Bring it back")).toBeVisible();
  await lab.press("Case 2");
  await expect(editor(page)).toContainText("return 7");
  await lab.press("Queue", "Back to the challenge");
  await page.reload();
  await expect(editor(page)).toContainText("return 7", SLOW);
  await lab.press("Bring it back");
  await expect(editor(page)).toContainText("-task.work");
  await lab.press("Leave the challenge");
  await expect(panel(page)).toHaveCount(0);

  await lab.press("Lessons", "Challenges");
  await expect(
    lab.dialog.getByRole("button", { name: /Render farm/ }).getByLabel("2 of 3 marks"),
  ).toBeVisible(SLOW);
  await lab.field("Your name").fill("Student A");
  const { challenges } = await lab.saved("Export my answers");
  expect(challenges).toMatchObject([
    { source: { built_in: "render-farm" }, best: { script: LPT, marks: 2 } },
  ]);
  const native = beamlab("challenge", "render-farm", "static/scripts/plan-lpt.py").split("\n")[1].split(",");
  expect(challenges[0].best.score).toBe(Number(native[5]));
});

test("frozen progress and a frozen backup bring the work back", async ({ lab, page }) => {
  const frozen = projectFile("tests/fixtures/challenge-progress-v1.json");
  await lab.visit();
  await lab.click("Recent");
  await lab.field("Backup file").setInputFiles("tests/fixtures/backup-v1-challenges.json");
  await expect(lab.dialog).toContainText("Restored the work on 2 challenges.");
  expect((await lab.saved("Save a backup")).challenges).toEqual(JSON.parse(frozen).value);

  await page.evaluate((frozen) => {
    localStorage.clear();
    localStorage["beamlab.challenges"] = frozen;
  }, frozen);
  await lab.visit(projectFile("tests/fixtures/challenge-link-v1.txt").trim());
  await expect(editor(page)).toContainText("return task.work", SLOW);
  await lab.visit("#challenge=render-form");
  await expect(lab.alert).toContainText('Write "render-farm"');
});

test("a teacher makes a challenge, and a stuck script costs only its own row", async ({ lab, page }) => {
  const tasks = [100, 40, 70, 20].map((work, index) => ({ name: `t${index}`, work }));
  const queue = { script: scoring("return task.work  # the solution") };
  await lab.visit(`${linkTo({ version: 1, machines: [{ name: "m" }], tasks, queue })}&lab=queue`);
  await lab.press("Share", "Challenge");
  await lab.field("Title").fill("Our queue");
  for (const [mark, policy] of [
    ["Naive", "fcfs"],
    ["Textbook", "sjf"],
    ["Best known", "srtf"],
  ])
    await lab.dialog.getByRole("combobox", { name: mark }).selectOption(policy);
  await lab.press("Measure the marks and make the link");
  await expect(lab.dialog.getByRole("row", { name: /Textbook/ })).toContainText("sjf", SLOW);
  const link = await lab.dialog.getByRole("textbox", { name: "Link" }).inputValue();
  expect(String(await lab.downloaded("Save the challenge as a file"))).not.toContain("solution");
  expect(beamlab("challenge", link)).toContain("Our queue");

  await lab.press("Close", "Lessons", "For teachers", "Mark answer files");
  await lab.dialog.getByRole("combobox", { name: /^Challenge/ }).selectOption("Our queue");
  await lab.field("Seeds for challenges").fill("301..305");
  await lab
    .field("Answer files")
    .setInputFiles([
      file("a.py", scoring("return 7 ** 10 ** 7 % 10 ** 5000000")),
      file("b.py", scoring("return task.work")),
      file("c.py", scoring("while True: pass")),
      file("d.py", scoring("return task.arrival")),
      file("e.json", projectFile("tests/fixtures/answers-v1-challenges.json")),
    ]);
  await expect(lab.dialog.getByRole("status")).toHaveText("5 files", SLOW);
  await lab.press("Scripts");
  const row = (name) => lab.dialog.getByRole("row", { name });
  await expect(row(/a\.py/)).toContainText("2 s");
  await expect(row(/c\.py/)).toContainText("still running");
  for (const [name, marks] of [
    [/a\.py/, 0],
    [/b\.py/, 3],
    [/d\.py/, 1],
    [/Student A.*Render farm/, 2],
  ])
    await expect(row(name).getByLabel(`${marks} of 3 marks`)).toBeVisible();
  expect(String(await lab.downloaded("By script"))).toMatch(/^b\.py,,,Our queue,301\.\.305,[\d.]+,3,/m);
  expect(String(await lab.downloaded("For a spreadsheet")).split("\n")[0]).toContain("Render farm");

  await page.goto(link);
  await expect(panel(page).getByRole("heading")).toHaveText("Our queue");
  await expect(editor(page)).toContainText("def score");
  await expect(editor(page)).not.toContainText("solution");
});

test("a challenge's link opens at a student's first visit, and again after a reload", async ({
  lab,
  page,
}) => {
  await lab.visit("#challenge=render-farm");
  await expect(panel(page).getByRole("heading")).toHaveText("Render farm");
  await page.reload();
  await expect(panel(page).getByRole("heading")).toHaveText("Render farm");
  await expect(lab.sentence).toContainText("The script's score");
});

test("a challenge is free, though it is opened from a question that holds the lab", async ({ lab, page }) => {
  await lab.visit("#lesson=quantum");
  await page.getByRole("button", { name: /^Question 2/ }).click();
  await expect(lab.button("Step")).toBeDisabled();
  await lab.press("Lessons", "Challenges");
  await lab.dialog.getByRole("button", { name: /Render farm/ }).click();
  await expect(lab.timeline).toContainText("shot", SLOW);
  await expect(lab.button("Back")).toBeEnabled();
  await write(page, LPT);
  await expect(scores(page, /Textbook/).getByLabel("Reached")).toHaveCount(1, SLOW);
});
