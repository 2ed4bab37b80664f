// Scripts in Chromium: `node benches/script.js`.
import { example, linkTo } from "../tests/browser/lab.js";
import { finish, fresh, settled, site, spread } from "./browser.js";

const scoring = (score) => `def score(task, machine):\n    return ${score}\n`;

/** From each edit until the picture of its run is drawn. The pause that the editor waits for is counted. */
async function edits(scenario, count) {
  const page = await fresh();
  const script = scoring("finish(task, machine)");
  await page.goto(`${site.url}${linkTo({ ...scenario, plan: { script } })}&policy=script`);
  await settled(page);
  const editor = page.getByRole("textbox", { name: "Script" });
  const times = [];
  for (let edit = 1; edit <= count; edit++) {
    await editor.press("Control+a");
    await page.evaluate(() => {
      const main = document.querySelector("main");
      window.timed = new Promise((resolve) => {
        let start;
        addEventListener("beforeinput", () => (start = performance.now()), { capture: true, once: true });
        const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        const watch = new MutationObserver(() => main.ariaBusy === "false" && drawn());
        watch.observe(main, { attributeFilter: ["aria-busy"] });
      });
    });
    await page.keyboard.insertText(scoring(`finish(task, machine) + ${edit}`));
    times.push(await page.evaluate(() => window.timed));
  }
  await page.context().close();
  return times;
}

const machines = Array.from({ length: 10 }, (_, n) => ({ name: `m${n}`, speed: 1 + n / 3, price: 1 + n }));
const tasks = Array.from({ length: 200 }, (_, n) => ({ name: `t${n}`, work: 200 + ((n * 7919) % 1000) }));
console.log(`An edit on the first example: ${spread(await edits(example("tiny"), 9))}`);
console.log(
  `An edit with 200 tasks on 10 machines: ${spread(await edits({ version: 1, machines, tasks }, 5))}`,
);
await finish();
