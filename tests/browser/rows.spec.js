// What the user has typed, opened or selected stays with its row and its field.
import { example, expect, linkTo, test } from "./lab.js";

const small = {
  version: 1,
  machines: [
    { name: "one", cores: 8 },
    { name: "two", cores: 8, speed: 3 },
  ],
  tasks: [
    { name: "a", work: 100 },
    { name: "b", work: 200 },
    { name: "c", work: 600 },
  ],
};
const open = (lab, name, scenario = small, more = "") => lab.open(`${linkTo(scenario)}&lab=${name}${more}`);
const wrongBoxes = (page) => page.locator("input[aria-invalid=true]");

async function turnTo(lab, title) {
  await lab.page.getByRole("navigation", { name: "Labs" }).getByText(title).click();
  await lab.settled();
}

async function type(lab, name, text) {
  await lab.field(name).selectText();
  await lab.field(name).pressSequentially(text);
}

test("refused text does not follow a change of lab into another column", async ({ lab, page }) => {
  await open(lab, "plan");
  await lab.fill("Speed of two", "3x");
  await turnTo(lab, "Place");
  await expect(lab.field("Cores of two")).toHaveValue("8");
  await expect(wrongBoxes(page)).toHaveCount(0);
  await lab.field("Cores of two").press("Escape");
  expect(await lab.saved()).toEqual(small);
});

test("Escape stores nothing in a box that shows a default", async ({ lab }) => {
  await open(lab, "colocate");
  await lab.field("Slots of one").press("Escape");
  await type(lab, "Slots of two", "3");
  await lab.field("Slots of two").press("Escape");
  await type(lab, "Slots of one", "4x");
  expect(await lab.saved()).toEqual(small);
  await expect(lab.button("Undo")).toBeDisabled();
});

test("the open row and half-typed text stay with their row, also over undo", async ({ lab, page }) => {
  await open(lab, "plan");
  await lab.press("More about b");
  await lab.fill("New label for b", "ra");
  await lab.fill("Work of b", "2x");
  for (const button of ["Delete a", "Undo", "Duplicate a", "Undo", "Redo"]) {
    await lab.press(button);
    await expect(page.locator(".row.open")).toHaveAccessibleName("b");
    await expect(lab.field("New label for b")).toHaveValue("ra");
    await expect(wrongBoxes(page)).toHaveAccessibleName("Work of b");
  }
  await lab.press("Delete b");
  await expect(page.locator(".row.open")).toHaveCount(0);
  await expect(wrongBoxes(page)).toHaveCount(0);
  await lab.press("Undo");
  await expect(page.locator(".row.open")).toHaveAccessibleName("b");
});

test("the selected pod stays selected as rows come and go", async ({ lab, page }) => {
  await open(lab, "place", small, "&task=1");
  const selected = page.getByLabel("Pod to explain").locator("option:checked");
  await expect(selected).toHaveText("b");
  for (const button of ["Delete a", "Undo", "Duplicate a"]) {
    await lab.press(button);
    await expect(selected).toHaveText("b");
  }
});

test("a dialog and the code leave the editor as it was", async ({ lab }) => {
  await open(lab, "plan");
  await lab.press("More about b");
  await lab.fill("New label for b", "ra");
  await lab.press("Catalogue", "Close", "Code");
  await expect(lab.field("New label for b")).toHaveValue("ra");
});

test("a new phase shares the work, which every lab shows", async ({ lab }) => {
  await open(lab, "colocate");
  await lab.press("More about c", "Add phase");
  await expect(lab.field("Work of phase 2 of c")).toHaveValue("300");
  for (const title of ["Colocate", "Plan", "Place", "Queue", "Admit"]) {
    await turnTo(lab, title);
    await expect(lab.field("Work of c")).toHaveValue("600");
  }
});

test("a daemon gives its count back, and says why it takes none", async ({ lab, page }) => {
  await open(lab, "place");
  await lab.fill("Count of a", "7");
  await lab.press("More about a");
  const daemon = page.getByRole("checkbox", { name: /daemon/ });
  await daemon.check();
  await expect(lab.field("Count of a")).toHaveValue("2");
  await lab.fill("Count of a", "5");
  await expect(lab.alert).toContainText("A daemon has one copy on each node");
  await daemon.uncheck();
  await expect(lab.field("Count of a")).toHaveValue("7");
});

test("history follows a renaming, and the names on the way to it harm nothing", async ({ lab }) => {
  const seen = (work) => ({ runs: 1, phases: [{ kind: "io", work }] });
  await open(lab, "colocate", { ...small, colocate: { history: { a: seen(1), x: seen(2) } } });
  await type(lab, "Name of task 1", "xy");
  expect((await lab.saved()).colocate.history).toEqual({ xy: seen(1), x: seen(2) });
});

test("a double click acts once", async ({ lab, page }) => {
  const labels = { k1: "v", k2: "v" };
  await open(lab, "admit", { ...small, machines: [{ name: "node", count: 4, cores: 8, labels }] }, "&step=1");
  const twice = async (name) => {
    await lab.button(name).dblclick({ delay: 60 });
    await lab.settled();
  };
  for (const name of ["Delete a", "Duplicate b", "Add task", "Remove label k1=v", "Take down"]) {
    await twice(name);
  }
  const { machines, tasks } = await lab.saved();
  expect(tasks.map(({ name }) => name)).toEqual(["b", "b 2", "c", "task"]);
  expect(machines[0].labels).toEqual({ k2: "v" });
  expect(machines.flatMap(({ outages = [] }) => outages)).toHaveLength(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Ctrl+Z in a box with text of its own undoes nothing elsewhere", async ({ lab }) => {
  await lab.open();
  await lab.fill("Work of report", "1320");
  await lab.press("More about sort");
  for (const [name, text, before] of [
    ["Deadline, min", "90", ""],
    ["New label for sort", "ra", ""],
    ["Speed of small", "2x", String(example("tiny").machines[0].speed)],
  ]) {
    const box = name.startsWith("Deadline") ? lab.page.getByLabel(/^Deadline/) : lab.field(name);
    await box.fill(text);
    await box.press("Control+z");
    await expect(box).toHaveValue(before);
    await expect(lab.field("Work of report")).toHaveValue("1320");
  }
});

test("Ctrl+Z in a box of an experiment stays in that box", async ({ lab, page }) => {
  await open(lab, "plan");
  await type(lab, "Work of a", "7");
  await lab.press("Sweep");
  const values = page.getByLabel(/^Values of/).first();
  const before = await values.inputValue();
  await values.pressSequentially("9");
  for (let times = 0; times < 3; times++) await page.keyboard.press("Control+z");
  await expect(values).toHaveValue(before);
  await expect(lab.field("Work of a")).toHaveValue("7");
});

test("text with a typo outlasts other changes, until it is discarded", async ({ lab }) => {
  await open(lab, "plan");
  await lab.press("Text");
  const text = lab.field("Scenario as text");
  await text.fill("version: 1\ntasks: [{name: mine, wrk: 2}]");
  await expect(lab.alert).toContainText("wrk");
  await lab.press("Tables", "Delete a", "Text");
  await expect(text).toHaveValue(/wrk/);
  await expect(lab.alert).toContainText("The scenario has changed since you typed this");
  await lab.press("Discard this text");
  expect(JSON.parse(await text.inputValue()).tasks).toEqual(small.tasks.slice(1));
});

test("several labels, and taints and tolerations with spaces, mean what they say", async ({ lab, page }) => {
  await open(lab, "place");
  await lab.press("More about one", "More about a");
  await lab.fill("New label for one", "rack=a, tier=gold");
  await page.keyboard.press("Enter");
  await lab.fill("Taints of one", "dedicated = gpu : NoSchedule");
  await lab.fill("Tolerations of a", "dedicated = gpu : NoSchedule");
  await lab.fill("Needs of a", "gpu=1, gpu=2");
  await expect(lab.alert).toContainText('"gpu" is given twice');
  const { machines, tasks } = await lab.saved();
  expect(machines[0].labels).toEqual({ rack: "a", tier: "gold" });
  expect(machines[0].taints).toEqual(["dedicated=gpu:NoSchedule"]);
  expect(tasks[0].tolerations).toEqual([{ key: "dedicated", value: "gpu", effect: "NoSchedule" }]);
});

test("Ageing stays off over a change of lab and a reload", async ({ lab, page }) => {
  await open(lab, "queue", small, "&policy=qts");
  const ageing = page.getByRole("checkbox", { name: "Ageing" });
  await lab.fill("Work of a", "101");
  await ageing.uncheck();
  await turnTo(lab, "Plan");
  await turnTo(lab, "Queue");
  await expect(ageing).not.toBeChecked();
  await page.reload();
  await lab.settled();
  await expect(ageing).not.toBeChecked();
});
