// What a visit downloads.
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
