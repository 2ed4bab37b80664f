// The editor's grid at 100,000 rows, in Chromium: `node benches/grid.js`.
import { linkTo } from "../tests/browser/lab.js";
import { finish, fresh, press, site, spread } from "./browser.js";

const ROWS = 100_000;
const tasks = Array.from({ length: ROWS }, (_, n) => ({
  name: `job-${n + 1}`,
  work: 1 + ((n * 7919) % 5000),
  arrival: n * 30,
}));
const scenario = { version: 1, machines: [{ name: "m", count: 200, cores: 4 }], tasks };

/** Runs in the page: the milliseconds from an act until its effect is drawn. */
async function timed(target, [act, value]) {
  const bubbling = { bubbles: true, cancelable: true };
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", value);
  if (act === "type" || act === "paste") target.focus();
  await new Promise(requestAnimationFrame);
  const start = performance.now();
  ({
    click: () => target.click(),
    type: () => Object.assign(target, { value }).dispatchEvent(new InputEvent("input", bubbling)),
    key: () =>
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: value, ...bubbling })),
    scroll: () => target.scrollBy(0, value),
    paste: () => target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, ...bubbling })),
  })[act]();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

const typed = (text) => [...text].map((_, index) => text.slice(0, index + 1));
const nine = (value) => Array(9).fill(value);
const column = (times) => tasks.map(({ work }) => work * times).join("\n");
const named = (label) => `.tasks [aria-label^="${label}"]`;
const ACTS = [
  ["A keystroke in a number", named("Work of"), "type", typed("123456789")],
  ["A keystroke in a name", named("Name of"), "type", typed("my job ab")],
  ["An arrow key", ".tasks .grid", "key", nine("ArrowDown")],
  ["Scrolling by 4 rows", ".tasks .grid", "scroll", nine(104)],
  ["Scrolling by 5,000 rows", ".tasks .grid", "scroll", nine(130_000)],
  ["Sorting by a number", named("Sort by Work"), "click", nine()],
  ["A keystroke in the filter", named("Filter"), "type", [...typed("job-1234"), ""]],
  ["Pasting a whole column", named("Work of"), "paste", [2, 3, 4].map(column)],
];

const page = await fresh();
await page.addInitScript(() => (sessionStorage["beamlab.editor"] = "open"));
await page.goto(`${site.url}${linkTo(scenario)}&lab=queue&step=0`);
await page.locator(`.tasks [aria-rowcount="${ROWS + 1}"]`).waitFor({ timeout: 120_000 });
for (const view of ["drawer", "full window"]) {
  if (view !== "drawer") await press(page, "Maximise the table of tasks");
  for (const [name, selector, act, values] of ACTS) {
    await page.locator("main[aria-busy=false]").waitFor({ state: "attached", timeout: 120_000 });
    const times = [];
    for (const value of values) {
      times.push(await page.locator(selector).first().evaluate(timed, [act, value]));
      await page.waitForTimeout(120);
    }
    console.log(`${name}, in the ${view}: ${spread(times)}`);
  }
}
await finish();
