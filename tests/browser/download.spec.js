// What a visit downloads.
import { setTimeout as sleep } from "node:timers/promises";
import { inflateRawSync } from "node:zlib";
import { example, expect, Lab, linkTo, test } from "./lab.js";
import { serve } from "./server.js";

test("a link to a lab downloads that lab's player, and no other until its tab is chosen", async ({
  page,
}) => {
  const site = await serve();
  const players = () => site.sent.flatMap((name) => name.match(/([a-z]+)\/player_bg\.wasm/)?.[1] ?? []);
  const lab = await new Lab(page, site.url).open(`${linkTo(example("tiny"))}&lab=queue&step=1`);
  await expect(lab.count).toContainText("step 1 ");
  expect(players()).toEqual(["queue"]);
  await lab.press("Admit", "To the start", "Step");
  await expect(lab.count).toContainText("step 1 ");
  expect(players()).toEqual(["queue", "admit"]);
  site.close();
});

// Each test has a private window, whose cache takes no file of this size.
for (const large of ["runner_bg.wasm", "python_bg.wasm"]) {
  test(`workers that download a large ${large} at the same time all get it`, async ({ page }) => {
    const paddingOf8MiB = Buffer.concat([Buffer.from([0, 0x80, 0x80, 0x80, 4]), Buffer.alloc(2 ** 23)]);
    const site = await serve(undefined, async (response, headers, body, name) => {
      response.writeHead(200, { ...headers, "cache-control": "max-age=600" });
      if (!name.endsWith(large)) return response.end(body);
      response.write(body.subarray(0, 1000));
      await sleep(1500);
      response.end(Buffer.concat([body.subarray(1000), paddingOf8MiB]));
    });
    await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
    const script = "def score(task, machine):\n    return task.work\n";
    const lab = new Lab(page, site.url);
    await page.goto(
      `${site.url}${linkTo({ ...example("tiny"), admit: { script } })}&lab=admit&policy=script&mode=compare`,
    );
    await expect(page.getByRole("row", { name: /^script finished/ })).toBeVisible({ timeout: 60_000 });
    await expect(page.locator(".experiment")).toHaveAttribute("aria-busy", "false");
    await expect(lab.alert).toHaveCount(0);
    await lab.press("Step through");
    await expect(lab.sentence).not.toContainText("download");
    await expect(lab.alert).toHaveCount(0);
    site.close();
  });
}

test.describe("the page's parts", () => {
  test("each is downloaded at its first use, and once", async ({ page }) => {
    const site = await serve();
    const parts = () => site.sent.flatMap((name) => name.match(/split_(\w+)\.wasm/)?.[1] ?? []).sort();
    const lab = await new Lab(page, site.url).visit();
    await lab.press("Step", "To the end");
    const expected = ["starter"];
    expect(parts()).toEqual(expected);
    for (const [button, ...added] of [
      ["Editor", "editor"],
      ["Queue", "labs", "charts"],
      ["Compare", "experiments"],
      ["Examples", "dialogs"],
    ]) {
      await lab.press(button);
      expected.push(...added);
      expect(parts()).toEqual(expected.sort());
    }
    await page.keyboard.press("Escape");
    await lab.press("Step through", "Admit", "Share");
    expect(parts()).toEqual(expected);
    site.close();
  });

  for (const [button, sign] of [
    ["Editor", (lab) => lab.field("Work of align")],
    ["Queue", (lab) => lab.timeline],
    ["Compare", (lab) => lab.page.locator(".experiment")],
    ["Examples", (lab) => lab.dialog.getByRole("button", { name: /^Four tasks/ })],
  ]) {
    test(`a failed download of ${button} is reported, and can be tried again`, async ({ lab, context }) => {
      await lab.visit(linkTo({ ...example("tiny"), name: "My work" }));
      await context.route("**/page/*.wasm", (route) => route.abort());
      await lab.press(button);
      await expect(lab.alert).toContainText("could not be downloaded");
      await context.unrouteAll();
      await lab.press("Try again");
      await expect(sign(lab)).toBeVisible();
      await expect(lab.alert).toHaveCount(0);
      await expect(lab.page).toHaveTitle(/^My work/);
    });
  }

  test("a chart's image that cannot be drawn is reported, and can be tried again", async ({
    lab,
    context,
  }) => {
    await lab.visit();
    await context.route("**/split_charts.wasm", (route) => route.abort());
    await lab.timeline.getByRole("button", { name: "Download the chart" }).click();
    const svg = lab.timeline.getByRole("button", { name: /^SVG/ });
    await svg.click();
    await expect(lab.alert).toContainText("could not be downloaded");
    await context.unrouteAll();
    expect(String(await lab.downloaded(svg))).toContain("align");
  });

  test("a lesson that cannot be downloaded is reported", async ({ lab, context }) => {
    await context.route("**/split_classroom.wasm", (route) => route.abort());
    await lab.visit("#lesson=greedy");
    await expect(lab.alert).toContainText("could not be downloaded");
  });

  test("a comparison that is shared before its part has arrived keeps its setup", async ({
    lab,
    context,
  }) => {
    const setup = { form: null, runs: false, replay: null, tab: "Cost", shows_table: true };
    const packed = linkTo(setup).slice("#s=1.".length);
    await context.route("**/split_experiments.wasm", (route) => route.abort());
    await lab.visit(`${linkTo(example("tiny"))}&mode=compare&setup=1.${packed}`);
    await lab.press("Share");
    const link = await lab.dialog.getByRole("textbox").first().inputValue();
    const [, shared] = link.match(/&setup=1\.([\w-]+)/);
    expect(JSON.parse(inflateRawSync(Buffer.from(shared, "base64url")))).toEqual(setup);
  });
});
