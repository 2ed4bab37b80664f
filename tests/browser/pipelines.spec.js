// Dependencies in the editor, and a real workflow.
import { readdirSync, readFileSync } from "node:fs";
import { example, expect, linkTo, test } from "./lab.js";

test("edges are added and removed in the graph, and a cycle is refused with its tasks", async ({
  lab,
  page,
}) => {
  await lab.open();
  await lab.press("Graph", "align", "sort");
  await lab.button("sort, after align").press("Enter");
  await lab.button("index").press("Enter");
  await lab.press("index, after sort", "align");
  await expect(lab.alert).toContainText("align → index → sort → align");
  await page.locator(".wait").first().dispatchEvent("click");
  expect((await lab.saved()).tasks.map((task) => task.after)).toEqual([
    undefined,
    undefined,
    ["sort"],
    undefined,
  ]);
});

test("Montage is imported onto the 13 machines, and a point is selected", async ({ lab, page }) => {
  test.skip(!process.env.BEAMLAB_DATA, "BEAMLAB_DATA is not set");
  const folder = `${process.env.BEAMLAB_DATA}/wfformat/v1.5`;
  const name = readdirSync(folder).find((name) => name.startsWith("montage"));
  await lab.open(linkTo({ ...example("cloud-13"), tasks: [] }));
  await lab.drop(name, readFileSync(`${folder}/${name}`));
  await lab.dialog.getByRole("button", { name: "Import", exact: true }).click();
  await expect(page.getByRole("region", { name: "Tasks", exact: true }).getByRole("heading")).toContainText(
    "58",
  );
  await lab.field("Policy").selectOption("best");
  await expect(lab.button("Solve")).toBeVisible();
  await lab.settled();
  await lab.points.first().click({ force: true });
  await expect(lab.timeline).toContainText("The selected point");
  await expect(lab.timeline).toContainText("critical path");
  await lab.press("Graph");
  await expect(page.getByRole("region", { name: "Dependency graph" }).getByRole("button")).toHaveCount(58);
});
