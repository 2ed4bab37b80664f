// The main path in a stock Firefox, which Puppeteer can drive and Playwright cannot.
import { expect, test as base } from "@playwright/test";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import puppeteer from "puppeteer-core";
import { launchOptions } from "./browsers.js";
import { IN_THE_MENU, linkTo, startWithEditor } from "./lab.js";
import { serve } from "./server.js";

class Tab {
  constructor(page) {
    this.page = page;
  }

  async open(address) {
    await this.page.setViewport({ width: 1366, height: 768 });
    await this.page.evaluateOnNewDocument(startWithEditor);
    await this.leaveFor(address);
    await this.settled();
    return this;
  }

  /** Without an address it reloads. Puppeteer's own wait sometimes misses the end of a navigation in Firefox. */
  async leaveFor(address) {
    await this.page.evaluate(() => void (window.isLeaving = true));
    await this.page.evaluate((to) => (to ? location.assign(to) : location.reload()), address).catch(() => {});
    const hasArrived = () => !window.isLeaving && document.readyState === "complete";
    await expect
      .poll(() => this.page.evaluate(hasArrived).catch(() => false), { timeout: 60_000 })
      .toBe(true);
  }

  settled() {
    return this.page.waitForSelector("main[aria-busy=false]");
  }

  async press(...names) {
    for (const name of names) {
      if (IN_THE_MENU.includes(name)) await this.press("Open or save");
      const named = `@aria-label="${name}" or normalize-space()="${name}" or strong="${name}"`;
      await this.page.locator(`::-p-xpath(//button[${named}][not(@disabled)])`).click();
      await this.settled();
    }
  }

  async type(label, text) {
    const field = await this.page.waitForSelector(`[aria-label="${label}"]`);
    await field.evaluate((input) => (input.focus(), input.select()));
    await this.page.keyboard.type(text);
    await this.settled();
  }

  /** Whatever it comes to hold, for `expect`. */
  text(selector) {
    const read = () => this.page.$eval(selector, (it) => it.value ?? it.textContent).catch(() => "");
    return expect.poll(read, { timeout: 60_000 });
  }
}

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  firefox: async ({}, use, info) => {
    const [site, downloads, errors] = [await serve(), info.outputPath("downloads"), []];
    mkdirSync(downloads, { recursive: true });
    const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": downloads };
    const browser = await puppeteer.launch({
      browser: "firefox",
      extraPrefsFirefox,
      ...launchOptions.firefox,
    });
    const open = async (address, profile = browser) => {
      const page = await profile.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      return new Tab(page).open(new URL(address, site.url).href);
    };
    const downloaded = async (name) => {
      const file = join(downloads, name);
      await expect.poll(() => existsSync(file) && readFileSync(file).length).toBeGreaterThan(1000);
      return readFileSync(file);
    };
    await use({ browser, open, downloaded });
    await browser.close();
    site.close();
    expect(errors).toEqual([]);
  },
});

test("in Firefox, a scenario is edited, run in five labs, shared and kept", async ({ firefox }, info) => {
  const tab = await firefox.open("");
  await tab.press("To the end");
  await tab.text(".front-panel").toContain("15 points, proven");
  // Each table takes only the room that it needs, which leaves enough for both.
  const hidden = await tab.page.$$eval(".rows .scroller", (all) =>
    all.map((it) => it.scrollHeight - it.clientHeight),
  );
  expect(hidden).toEqual([0, 0]);
  await tab.type("Work of align", "1:30:00");
  for (const lab of ["Place", "Queue", "Colocate", "Admit", "Plan"]) {
    await tab.press(lab, "To the start", "To the end");
    await tab.text(".count").toMatch(/^step (\d+) of \1$/);
    await tab.text("main").toContain("align");
    await tab.page.screenshot({ path: info.outputPath(`${lab}.png`) });
  }
  await tab.press("Back", "Share");
  const link = await (await tab.page.waitForSelector("input.link")).evaluate((input) => input.value);
  const sentence = await tab.page.$eval(".sentence", (it) => it.textContent);
  await tab.leaveFor();
  await tab.text('[aria-label="Work of align"]').toBe("5400");

  const reader = await firefox.open(link, await firefox.browser.createBrowserContext());
  await reader.text(".sentence").toBe(sentence);
  await reader.text('[aria-label="Work of align"]').toBe("5400");
});

test("in Firefox, a log is imported, compared and exported, and a lesson answered", async ({ firefox }) => {
  const tab = await firefox.open("");
  await tab.press("Import or open a file");
  await (
    await tab.page.waitForSelector("dialog input[type=file]")
  ).uploadFile(resolve("tests/fixtures/jobs.swf"));
  await tab.page.locator("form.import[aria-busy=false] button.primary").click();
  await tab.text(".front-panel").toMatch(/\d+ points, proven/);
  await tab.press("Queue", "Compare");
  await tab.text(".experiment-table").toContain("edffinished");

  await tab.press("Step through", "Export", "Timeline as SVG");
  expect((await firefox.downloaded("timeline.svg")).toString()).toContain(">Timeline<");
  await tab.press("Timeline as PNG");
  expect((await firefox.downloaded("timeline.png")).subarray(1, 4).toString()).toBe("PNG");

  const student = await firefox.open("#lesson=makespan");
  await student.page.locator(".lesson input[type=radio]").click();
  await student.press("Run it and see");
  await student.text(".told-box").toMatch(/\w+/);
});

test("in Firefox, a long link opens, and edits are saved as the page is left", async ({ firefox }) => {
  const tasks = Array.from({ length: 10_500 }, (_, index) => ({
    name: `t${index}`,
    work: index ** 3 % 9973,
  }));
  const link = `${linkTo({ version: 1, name: "Large", machines: [{ name: "m" }], tasks })}&lab=queue&step=2`;
  expect(link.length).toBeGreaterThan(65_536);
  const tab = await firefox.open(link);
  await tab.press("Step");
  await tab.leaveFor();
  await tab.text(".count").toContain("step 3");

  // No timer fires from here on, so only leaving can save.
  const edit = async (work) => {
    await tab.settled();
    await tab.page.evaluate(() => void (window.setTimeout = () => 0));
    await tab.page.$eval(
      '[aria-label="Work of t1"]',
      (input, work) => {
        input.value = work;
        input.dispatchEvent(new InputEvent("input", { bubbles: true }));
      },
      work,
    );
  };
  await edit("77");
  await tab.leaveFor();
  await tab.text('[aria-label="Work of t1"]').toBe("77");

  await tab.press("Examples", "Labels change the front");
  await tab.page.evaluate(() => history.back());
  await tab.text('[aria-label="Work of t1"]').toBe("77");

  await edit("88");
  await tab.leaveFor("about:blank");
  const next = await firefox.open(linkTo({ version: 1 }));
  const isSaved = () => Object.values(localStorage).join().includes('"t1","work":88}');
  await expect.poll(() => next.page.evaluate(isSaved)).toBe(true);
});
