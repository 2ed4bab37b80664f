// The chart panel, and the files that leave the app.
import { readFileSync } from "node:fs";
import { example, expect, linkTo, test } from "./lab.js";

const batches = `${linkTo(example("queue-batches"))}&lab=queue&step=1000`;

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Reads an SVG as a drawing program would: as XML, away from the app's style sheets. */
function readSvg(page, bytes) {
  return page.evaluate((text) => {
    const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    return {
      isValid: !root.querySelector("parsererror") && root.tagName === "svg",
      size: [root.getAttribute("width"), root.getAttribute("height")].map(Number),
      texts: [...root.querySelectorAll("text")].map((element) => element.textContent),
    };
  }, bytes.toString());
}

test("a chart gives exact values, selects, zooms and pans, by pointer and by keyboard", async ({
  lab,
  page,
}) => {
  const { timeline } = await lab.open(batches);
  const [plot, values] = [timeline.getByRole("group", { name: /^Chart/ }), timeline.getByRole("tooltip")];
  const ticks = timeline.locator(".figure-axis text");
  await plot.getByText("train").last().hover();
  await expect(values).toContainText(/train.*12.*26/);
  await expect(page.locator(".row.lit")).toHaveCount(2);
  await expect(page.locator(".row.lit").getByLabel("Work of train", { exact: true })).toBeVisible();

  await timeline.getByRole("button", { name: "Zoom in on time" }).click();
  await expect(ticks.first()).not.toHaveText("0 s");
  const { x, y, width } = await plot.boundingBox();
  await page.mouse.move(x + 0.3 * width, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 0.9 * width, y + 20, { steps: 4 });
  await page.mouse.up();
  await expect(ticks.first()).toHaveText("0 s");
  await expect(ticks.last()).not.toHaveText("35 s");

  await page.mouse.move(0, 0);
  await plot.press("Shift+ArrowRight");
  await expect(ticks.first()).not.toHaveText("0 s");
  await plot.press("0");
  await expect(ticks.last()).toHaveText("35 s");
  await plot.press("ArrowDown");
  await plot.press("ArrowDown");
  await expect(values).toContainText("render");
  await plot.press("Enter");
  await lab.press("Share");
  await expect(lab.field("Link")).toHaveValue(/&task=1$/);
});

test("a panel shows its chart as a table, and downloads it as SVG and PNG", async ({ lab, page }) => {
  const scenario = example("queue-batches");
  scenario.tasks[0].name = "<b>&up";
  const { timeline } = await lab.open(`${linkTo(scenario)}&lab=queue&step=1000`);
  await expect(timeline.getByText("<b>&up").last()).toBeVisible();
  const save = async (format) => {
    await timeline.getByRole("button", { name: "Download the chart" }).click();
    return download(page, timeline.getByRole("button", { name: format }));
  };
  const [svg, png] = [await save("SVG"), await save("PNG")];
  expect([svg.name, png.name]).toEqual(["timeline.svg", "timeline.png"]);
  const drawing = await readSvg(page, svg.bytes);
  expect(drawing.isValid).toBe(true);
  expect(drawing.texts).toEqual(expect.arrayContaining(["Timeline", "<b>&up", "fast", "35 s", "transfer"]));
  expect(png.bytes.toString("latin1", 1, 4)).toBe("PNG");
  expect([png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)]).toEqual(
    drawing.size.map((side) => 2 * side),
  );

  await timeline.getByRole("button", { name: "Show as a table" }).click();
  await expect(timeline.getByRole("row", { name: /fast.* train 12 s 26 s/ })).toBeVisible();
});

test("Export gives the files of the current step, and a report of one page that leads back", async ({
  lab,
  page,
  context,
}) => {
  await lab.open();
  await lab.press("Step", "Step");
  const [sentence, points] = [await lab.sentence.textContent(), await lab.points.count()];
  await lab.press("Export");
  const save = async (name) => (await download(page, lab.button(name))).bytes;
  const tree = await readSvg(page, await save("Search tree as SVG"));
  expect(tree.texts).toEqual(expect.arrayContaining(["Search tree", "align", "medium", "discrepancy"]));
  expect(JSON.parse(await save("Front as JSON")).front).toHaveLength(points);
  expect((await save("Tasks as CSV")).toString()).toMatch(/^name,count,work,cores\nalign,1,3600,1\n/);

  const report = await context.newPage();
  await report.setContent((await save("Report as HTML")).toString());
  for (const format of ["A4", "Letter"]) {
    expect((await report.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
  }
  const link = await report.getByRole("link", { name: "Open this run" }).getAttribute("href");
  await report.goto(link);
  await expect(report.getByRole("region", { name: "Player" }).getByRole("status")).toHaveText(sentence);
});
