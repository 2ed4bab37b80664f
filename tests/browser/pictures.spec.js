// The search tree, the front's axes, and the timeline's colours and curve.
import { readFileSync } from "node:fs";
import { example, expect, linkTo, test } from "./lab.js";

const tiny = (step) => `${linkTo(example("tiny"))}&step=${step}`;

test("a lecture on LDS: the discrepancy, a node's schedule, the beams and the whole tree", async ({
  lab,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await lab.visit(tiny(10));
  await expect(lab.tree.locator(".node.on-path .numbers")).toHaveText([
    "30 min, $0.90",
    "30 min, $1.70",
    "30 min, $1.90",
  ]);
  await expect(lab.tree.locator(".discrepancy")).toHaveCount(1);
  const slides = () =>
    lab.tree.locator(".world").evaluate((world) => getComputedStyle(world).transitionDuration);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  expect(await slides()).toBe("0.18s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await slides()).toBe("0s");

  await lab.tree.getByRole("button", { name: /^sort on large/ }).click();
  await expect(lab.timeline).toContainText("The selected node: 30 min, $1.70");
  await expect(lab.timeline.locator(".plot")).not.toContainText("index");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(lab.timeline).toContainText("The selected node: 50 min, $1.50");
  await page.keyboard.press("ArrowRight");
  await expect(lab.timeline).toContainText("This step's schedule");

  await lab.visit(tiny(67));
  await expect(lab.tree.locator(".beam")).toHaveCount(4);
  await expect(lab.tree.locator(".pruned-by")).toHaveText("by 40 min, $1.84");
  await lab.tree.locator(".node.pruned").click();
  await expect(lab.front.locator(".pruned-by")).toHaveText("pruned by 40 min, $1.84");

  await lab.press("Whole tree");
  await expect(lab.button("Whole tree")).toBeFocused();
  await lab.press("Beam 2");
  await expect(lab.tree.locator(".covered")).toHaveText(["1 of 81", "4 of 81", "16 of 81"]);
  await lab.tree.getByRole("group", { name: /^The whole tree/ }).focus();
  for (const key of ["ArrowDown", "PageDown", "Enter"]) await page.keyboard.press(key);
  await expect(lab.tree.getByRole("tooltip")).toHaveText(
    "align on small: 3,600 s, $0.60. LDS came to it first.",
  );
  await expect(lab.timeline).toContainText("The selected node: 1 h, $0.60");
  await lab.tree.getByRole("button", { name: "Download the chart" }).click();
  const saved = page.waitForEvent("download");
  await lab.tree.getByRole("button", { name: /^SVG/ }).click();
  expect(readFileSync(await (await saved).path(), "utf8")).toContain(">16 of 81</text>");
});

test("the front's axes and the timeline's colours and curve are held by a link", async ({ lab, page }) => {
  await lab.visit(`${linkTo(example("labels"))}&step=100000`);
  const all = await lab.points.count();
  await lab.press("Logarithmic axes", "Zoom in on the front");
  await expect.poll(() => lab.points.count()).toBeLessThan(all);
  await lab.press("Colour and utilisation");
  await lab.timeline.getByRole("combobox", { name: "Colour by" }).selectOption("Label zone");
  await lab.timeline.getByText("Curve of utilisation").click();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.press("Share");
  await expect(lab.dialog).toContainText("The link is copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await lab.visit(new URL(link).hash);
  await expect(lab.front).toContainText("Cost, $ (log)");
  await expect(lab.timeline.getByRole("list", { name: "Legend" })).toContainText("zone=eu");
  await expect(lab.timeline.locator(".utilisation")).toHaveCount(1);
  await lab.front.getByRole("listbox").press("0");
  await expect(lab.points).toHaveCount(all);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("a tapped node or point keeps its detail", async ({ lab }) => {
    await lab.visit(tiny(131));
    await lab.tree.locator(".node.on-path").first().tap();
    await lab.settled();
    await expect(lab.tree.getByRole("tooltip")).toContainText("align on large: 900 s, $1.20.");
    await lab.points.first().tap();
    await lab.settled();
    await expect(lab.front.getByRole("tooltip")).toContainText("1,200 s, $2.24. Found by Beam 3");
  });
});
