import { expect, projectFile, test } from "./lab.js";

/** As Ctrl+V would, with this text on the clipboard. */
const paste = (target, text) =>
  target.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("pasted cells are previewed, corrected and added, and one undo takes them back", async ({
  lab,
  page,
}) => {
  await lab.open();
  const before = await lab.saved();
  await paste(
    page.locator("main"),
    "Job\tRun time\tRAM\tTeam\r\nzip\t1:30:00\t512\tbio\r\nscan\t1,250\t2048\tops\r\n",
  );
  await expect(lab.alert).toContainText('"1,250" could mean 1250 or 1.250');
  await expect(lab.button("Import")).toBeDisabled();
  await lab.press("1,234.5");
  await lab.field("Unit of RAM").selectOption("MiB");
  await expect(lab.dialog).toContainText("512 → 0.5 GiB");
  await lab.dialog.getByRole("combobox", { name: "Tasks" }).selectOption({ index: 1 });
  await lab.press("Import");
  await expect(lab.field("Work of zip")).toHaveValue("5400");
  expect((await lab.saved()).tasks).toEqual([
    ...before.tasks,
    { name: "zip", work: 5400, memory: 0.5, labels: { team: "bio" } },
    { name: "scan", work: 1250, memory: 2, labels: { team: "ops" } },
  ]);
  await lab.press("Undo");
  expect(await lab.saved()).toEqual(before);
});

test("several files come in at once, and text that cannot be read stays for mending", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.press("Import or open a file");
  await lab.field("Paste cells or text").fill("hello there");
  await lab.press("Read");
  await expect(lab.alert).toContainText("no format that Beamlab knows");
  await expect(lab.field("Paste cells or text")).toHaveValue("hello there");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), lab.button("Choose files").click()]);
  await chooser.setFiles([
    file("a", "name;speed;price\nm;2,5;0,10 €"),
    file("b", projectFile("tests/fixtures/jobs.swf")),
  ]);
  await expect(lab.dialog.getByRole("status")).toHaveText("You will have 1 machine and 5 tasks.");
  await lab.press("Import");
  await expect(lab.field("Speed of m")).toHaveValue("2.5");
});

test("Cancel ends the reading and changes nothing", async ({ lab, page }) => {
  await lab.open();
  const started = page.waitForEvent("worker");
  await lab.drop("big.csv", "work\n" + "1\n".repeat(900_000));
  const reader = await started;
  await expect(lab.dialog.getByRole("progressbar")).toHaveAttribute("value", /\d/);
  await Promise.all([reader.waitForEvent("close"), lab.button("Cancel").click()]);
  await expect(lab.dialog).toBeHidden();
  await expect(lab.button("Undo")).toBeDisabled();
});

test("the editor's fields take the spellings that tables take", async ({ lab }) => {
  await lab.open();
  const { name } = (await lab.saved()).machines[0];
  await lab.fill("Work of align", "1:30:00");
  await lab.fill(`Speed of ${name}`, "2,500 MHz");
  await lab.fill(`Price of ${name}`, "$0,126 hourly");
  const { machines, tasks } = await lab.saved();
  expect([tasks[0].work, machines[0].speed, machines[0].price]).toEqual([5400, 2.5, 0.126]);
});

test("a node dump and then a manifest add up, and open in Place", async ({ lab, page }) => {
  const pod = (name) =>
    `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\nspec: {containers: [{name: c}]}\n`;
  const node =
    "apiVersion: v1\nkind: Node\nmetadata: {name: n1}\nstatus: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}\n";
  await lab.open();
  for (const text of [node, pod("web"), pod("db")]) {
    await paste(page.locator("main"), text);
    await lab.press("Import");
    await expect(lab.dialog).toBeHidden();
  }
  await expect(lab.button("Place")).toHaveAttribute("aria-current", "page");
  const { machines, tasks } = await lab.saved();
  expect([...machines, ...tasks].map((row) => row.name)).toEqual(["n1", "web", "db"]);
});

test("files dropped one by one add up, and one that cannot be read costs nothing", async ({ lab }) => {
  await lab.open();
  await lab.drop("first.csv", "name,work,RAM\na,1,512\n");
  await lab.field("Unit of RAM").selectOption("MiB");
  await lab.drop("noise.txt", "hello there");
  await expect(lab.alert).toContainText("no format that Beamlab knows");
  await lab.drop("second.csv", "name,work\nb,2\n");
  await expect(lab.dialog.getByRole("status")).toContainText("and 2 tasks.");
  await lab.press("Import");
  await expect(lab.dialog).toBeHidden();
  await lab.drop("third.csv", "name,work\nc,3\n");
  await expect(lab.dialog.getByRole("status")).toContainText("and 3 tasks.");
  await lab.press("Import");
  await expect(lab.field("Work of c")).toHaveValue("3");
  expect((await lab.saved()).tasks[0]).toEqual({ name: "a", work: 1, memory: 0.5 });
});

test("a workflow and then a price list ask how fast the recording was, and keep the data between tasks", async ({
  lab,
}) => {
  await lab.open();
  await lab.drop("diamond.xml", projectFile("tests/fixtures/imports/dax-diamond.xml"));
  await expect(lab.dialog.getByRole("alert")).toContainText("How fast was the machine");
  await expect(lab.dialog.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await lab.drop("prices.csv", "name,GHz,price\nsmall,2.5,0.1\n");
  await expect(lab.dialog).toContainText("prices.csv");
  await lab.fill("Recorded at, GHz", "2");
  await expect(lab.dialog.getByRole("status")).toHaveText("You will have 1 machine and 4 tasks.");
  await lab.dialog.getByRole("button", { name: "Import", exact: true }).click();
  await expect(lab.dialog).toBeHidden();
  expect((await lab.saved()).tasks[1]).toMatchObject({ work: 80, inputs: { split_J1: 2 } });
});
