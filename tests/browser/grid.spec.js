// The editor's tables, handled as a spreadsheet is. `tests/core/grid.rs` has the cases.
import AxeBuilder from "@axe-core/playwright";
import { example, expect, linkTo, test } from "./lab.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const machines = Array.from({ length: 222 }, (_, n) => ({
  name: `node-${n + 1}`,
  speed: 1 + ((n * 37) % 222),
  labels: { zone: n % 3 ? "eu" : "us" },
}));
const cluster = { version: 1, machines, tasks: [{ name: "job", count: 100, work: 60, arrival: 1700000000 }] };

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await keys(page, "Control+v");
}

async function copied(page) {
  await keys(page, "Control+c");
  return page.evaluate(() => navigator.clipboard.readText());
}

test("keys move from cell to cell, and typing replaces what is there", async ({ lab, page }) => {
  await lab.open();
  await lab.field("Speed of small").click();
  await keys(page, ..."1.5", "Enter", ..."2.5", "Tab", ..."$3", "Tab", ..."big");
  await keys(page, "ArrowRight", "ArrowRight", "F2", "0", "ArrowLeft", "5");
  await expect(lab.field("Speed of big")).toHaveValue("450");
  await keys(page, "Escape", "ArrowUp", "End", "Shift+Tab");
  await expect(lab.field("Speed of medium")).toBeFocused();
  expect((await lab.saved()).machines).toEqual([
    { name: "small", speed: 1.5, price: 0.6 },
    { name: "medium", speed: 2.5, price: 3 },
    { ...example("tiny").machines[2], name: "big" },
  ]);

  await lab.field("Price of small").click();
  await keys(page, "ArrowRight", "ArrowRight", "Enter");
  await expect(lab.button("Delete medium")).toBeFocused();
  await keys(page, "Home", "Escape", "Tab");
  await expect(page.getByRole("region", { name: "Tasks", exact: true }).locator(":focus")).toHaveCount(1);
});

test("a block is pasted as one step or not at all, and a range is copied", async ({ lab, page }) => {
  await lab.open();
  const before = await lab.saved();
  await lab.field("Name of task 3").click();
  await paste(page, "zip\t2\t70 s\r\nscan\t1\tsoon\r\n");
  await expect(lab.alert).toContainText('Nothing was pasted.Line 2, Work: "soon" is not a number');
  await expect(lab.button("Undo")).toBeDisabled();
  await lab.press("Import the cells instead");
  await expect(lab.dialog).toContainText("Pasted text");
  await keys(page, "Escape");

  await lab.field("Name of task 3").click();
  await paste(page, "zip\t2\t70 s\r\nscan\t1\t2 min\r\nlast\t3\t1.5h\r\n");
  await expect(page.getByText("3 rows were pasted. 1 is new.")).toBeVisible();
  await expect(lab.alert).toHaveCount(0);
  await keys(page, "Shift+ArrowDown", "Shift+End");
  expect(await copied(page)).toBe("zip\t2\t70\nscan\t1\t120\n");
  await lab.field("Work of scan").hover();
  await page.mouse.down();
  await lab.field("Work of last").hover();
  await page.mouse.up();
  expect(await copied(page)).toBe("120\n5400\n");
  await keys(page, "Control+z");
  expect(await lab.saved()).toEqual(before);
  await expect(lab.button("Undo")).toBeDisabled();
});

test("222 machines are sorted, filtered and changed together", async ({ lab, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await lab.open(`${linkTo(cluster)}&lab=queue&step=0`);
  const section = page.getByRole("region", { name: "Machines", exact: true });
  await expect(lab.field("Name of machine 12")).toBeInViewport({ ratio: 1 });
  const isCut = (input) => input.scrollWidth > input.clientWidth;
  for (const name of ["Arrival of job", "Count of job"])
    expect(await lab.field(name).evaluate(isCut)).toBe(false);

  await lab.press("Sort by Speed", "Sort by Speed");
  await expect(section.getByLabel(/^Speed of/).first()).toHaveValue("186");
  await expect(lab.button("Undo")).toBeDisabled();
  await lab.fill("Filter machines", "zone=us speed>100");
  await expect(section).toContainText("The filter shows 37 of 222.");
  await lab.field("Select all machines").check();
  await lab.field("Field to set").selectOption("Memory, GiB");
  await lab.fill("Value to set", "512 MiB");
  await lab.press("Set");
  await lab.fill("Label to add", "tier=gold");
  await lab.press("Add label");
  const isChosen = ({ labels, speed }) => labels.zone === "us" && speed > 100;
  const changed = (row) => ({ ...row, memory: 0.5, labels: { tier: "gold", zone: "us" } });
  const all = async () => (await lab.saved()).machines.map((row) => ({ speed: 1, ...row }));
  expect(await all()).toEqual(machines.map((row) => (isChosen(row) ? changed(row) : row)));

  await lab.press("Maximise the table of machines");
  await expect(section.getByLabel(/^Labels of/).first()).toHaveValue("tier=gold, zone=us");
  await section
    .getByRole("button", { name: /^More about/ })
    .first()
    .click();
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(".editor").analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  await lab.press("Delete 37 rows", "Show all", "Reorder the scenario");
  await keys(page, "Escape");
  expect(await all()).toEqual(machines.filter((row) => !isChosen(row)).sort((a, b) => b.speed - a.speed));
});

test("a long table draws what is scrolled to, and keeps the cursor's row", async ({ lab, page }) => {
  const tasks = Array.from({ length: 5000 }, (_, n) => ({ name: `t${n + 1}`, work: 1 }));
  await lab.open(`${linkTo({ version: 1, machines: [{ name: "m" }], tasks })}&lab=queue&step=0`);
  const grid = page.getByRole("grid", { name: "Table of tasks" });
  await lab.press("More about t2");
  await lab.field("Work of t1").click();
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await expect(lab.field("Name of task 2500")).toBeInViewport();
  expect(await grid.getByRole("row").count()).toBeLessThan(60);
  await expect(lab.field("Work of t1")).toBeFocused();
  await keys(page, "Control+ArrowDown");
  await expect(lab.field("Work of t5000")).toBeFocused();
  await keys(page, "7");
  await expect(lab.field("Work of t5000")).toHaveValue("7");
  await expect(lab.field("Work of t5000")).toBeInViewport();
  await lab.fill("Filter tasks", "t12");
  await lab.press("Add task");
  await expect(lab.field("Name of task 5001")).toBeFocused();
  await expect(lab.field("Name of task 5001")).toBeInViewport();
});
