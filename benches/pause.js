// How soon a long search obeys Pause, in Chromium: `node benches/pause.js`, after `scripts/build`.
import { example, linkTo } from "../tests/browser/lab.js";
import { finish, fresh, press, settled, site, spread } from "./browser.js";

/** Runs in the page. From the click until the worker has stopped and the page has drawn where. */
function clickAndTime(button) {
  const [main, start] = [document.querySelector("main"), performance.now()];
  return new Promise((resolve) => {
    const observer = new MutationObserver(
      () => main.ariaBusy === "false" && resolve(performance.now() - start),
    );
    observer.observe(main, { attributes: true });
    button.click();
  });
}

const page = await fresh();
await page.goto(site.url + linkTo(example("cloud-46")));
await settled(page);
const delays = [];
while (delays.length < 9) {
  await press(page, "To the end");
  await page.waitForTimeout(700);
  delays.push(await page.getByRole("button", { name: "Pause", exact: true }).evaluate(clickAndTime));
}
console.log(`From Pause to the picture: ${spread(delays)}`);
await finish();
