import { example, expect, linkTo, test } from "./lab.js";

test("an edit updates the result with no extra click, and can be undone and redone", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.field("Work of report").clear();
  await lab.field("Work of report").pressSequentially("1320");
  // Ten minutes more on small, at $0.60 an hour.
  await expect(lab.points).toHaveAccessibleName(/^1 h 22 min, \$1\.72/);
  await page.keyboard.press("Control+z");
  await expect(lab.field("Work of report")).toHaveValue("720");
  await expect(lab.points).toHaveAccessibleName(/^1 h 12 min, \$1\.62/);
  await expect(lab.button("Undo")).toBeDisabled();
  await lab.press("Redo");
  await expect(lab.field("Work of report")).toHaveValue("1320");
});

test("an edit at the end of the search shows the new end", async ({ lab }) => {
  await lab.open();
  await lab.press("To the end", "Delete large", "Delete medium");
  await expect(lab.front).toContainText("1 point, proven");
  await lab.press("Undo", "Undo");
  await expect(lab.front).toContainText("15 points, proven");
});

test("a cluster can be designed from nothing", async ({ lab, page }) => {
  await lab.open();
  await lab.click("Examples");
  await page.getByRole("button", { name: /^An empty scenario/ }).click();
  await expect(page.locator("main")).toContainText("Add a machine and a task to begin");
  await lab.press("Add machine", "Add task", "Duplicate machine");
  await lab.fill("Name of machine 2", "quick");
  await lab.fill("Speed of quick", "2.5");
  await lab.fill("Count of task", "3");
  await lab.press("More about quick");
  await lab.fill("New label for quick", "zone = eu");
  await page.keyboard.press("Enter");
  await expect(lab.button("Remove label zone=eu")).toBeVisible();
  await expect(lab.count).toContainText("step 3 ");
  expect(await lab.saved()).toEqual({
    version: 1,
    machines: [
      { name: "machine", price: 1 },
      { name: "quick", speed: 2.5, price: 1, labels: { zone: "eu" } },
    ],
    tasks: [{ name: "task", count: 3, work: 600 }],
  });
});

test("an error stands beside its field, and the last good scenario stays", async ({ lab }) => {
  await lab.open();
  const mistakes = [
    ["Work of align", "12x", /"12x" is not a number\. Write digits/],
    ["Speed of small", "0", /The speed cannot be 0\. Use a number above 0/],
    ["Count of sort", "2000000", /limit of 1,000,000/],
    ["Name of task 3", "align", /"align" is also the name of/],
  ];
  for (const [name, text, message] of mistakes) {
    await lab.fill(name, text);
    await expect(lab.field(name)).toHaveAccessibleDescription(message);
  }
  expect(await lab.saved()).toEqual({
    ...example("tiny"),
    machines: example("tiny").machines.with(0, { name: "small", price: 0.6 }),
  });
  await lab.fill("Work of align", "12");
  await expect(lab.field("Work of align")).toHaveAttribute("aria-invalid", "false");
  await lab.field("Speed of small").press("Escape");
  await expect(lab.field("Speed of small")).toHaveValue("1");
});

test("the rule builder shows at once which machines a rule admits", async ({ lab }) => {
  await lab.open(linkTo(example("labels")));
  await lab.press("More about render", "Add rule");
  await lab.fill("Label", "zone");
  await lab.field("Value").pressSequentially("us");
  await expect(lab.dialog.getByRole("status")).toHaveText("It admits 2 of 4 machines");
  await expect(lab.dialog.locator(".admitted span")).toHaveText(["us-spot", "us-fast"]);
  await lab.dialog.getByRole("combobox", { name: "Test" }).selectOption("is above (gt)");
  await expect(lab.dialog.getByRole("alert")).toContainText('"us" is not one');
  await lab.dialog.getByRole("combobox", { name: "Test" }).selectOption("is none of (notin)");
  await expect(lab.dialog.locator(".admitted span")).toHaveText(["eu-basic", "eu-fast"]);
  await lab.dialog.getByRole("button", { name: "Add rule" }).click();
  await expect(lab.candidates.getByRole("rowheader")).toHaveText([/^eu-/, /^eu-/]);
  await lab.press("Remove rule zone is none of us");
  await expect(lab.candidates.getByRole("rowheader")).toHaveCount(4);
});

test("the catalogue adds instance types, which can be split by core", async ({ lab }) => {
  await lab.open();
  await lab.press("Catalogue");
  await expect(lab.dialog.locator("tbody tr")).toHaveCount(46);
  await lab.fill("Name or vendor", "azure");
  await expect(lab.dialog.locator("tbody tr")).toHaveCount(4);
  await lab.press("Add A8", "Add A8", "Close");
  await expect(lab.page.getByText("Each runs one task at a time")).toBeVisible();
  await lab.press("More about A8", "Split into 8 machines, one per core");
  expect((await lab.saved()).machines[3]).toMatchObject({
    name: "A8",
    count: 16,
    price: 1.97 / 8,
    memory: 7,
  });
});

test("the generator gives the same scenario for the same seed", async ({ lab }) => {
  await lab.open();
  const generate = async (seed) => {
    await lab.press("Generate");
    await lab.fill("Seed", seed);
    await lab.dialog.getByRole("button", { name: "Generate" }).click();
    const { machines, tasks } = await lab.saved();
    return { machines, tasks };
  };
  const first = await generate("7");
  expect([first.machines.length, first.tasks.length]).toEqual([4, 6]);
  expect(await generate("8")).not.toEqual(first);
  expect(await generate("7")).toEqual(first);
});

test("the text view takes YAML, lists errors and follows other changes", async ({ lab }) => {
  await lab.open();
  await lab.press("Text");
  const text = lab.field("Scenario as text");
  await text.fill("version: 1\nmachines: [{name: m, sped: 2}]\ntasks: [{name: t, work: 12x}]");
  await expect(lab.alert.getByRole("listitem")).toHaveText([
    /^machines\[0\]\.sped: .*"speed"/,
    /^tasks\[0\]\.work: /,
  ]);
  await expect(lab.points).toHaveAccessibleName(/^1 h 12 min/);
  await lab.press("Tables", "Text");
  await expect(text).toHaveValue(/12x/);

  const yaml = "version: 1 # mine\nmachines: [{name: m, speed: 2}]\ntasks: [{name: t, work: 12}]";
  await text.fill(yaml);
  await expect(lab.points).toHaveAccessibleName(/^6 s/);
  await expect(text).toHaveValue(yaml);
  await lab.press("Undo");
  await expect(text).toHaveValue(/"name": "align"/);
});

test("a refused entry leaves no half-typed prefix behind, and Escape takes typing back", async ({ lab }) => {
  await lab.open();
  await lab.field("Work of align").selectText();
  await lab.field("Work of align").pressSequentially("12x");
  await lab.field("Work of sort").selectText();
  await lab.field("Work of sort").pressSequentially("55");
  await lab.field("Work of sort").press("Escape");
  expect((await lab.saved()).tasks).toEqual(example("tiny").tasks);
  await expect(lab.button("Undo")).toBeDisabled();
});
