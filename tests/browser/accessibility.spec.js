// axe's checks of WCAG 2.2 AA, on every lab and on the classroom, in both themes.
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./lab.js";

const LEVELS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

async function expectNoViolation(page, screen) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(LEVELS).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`),
    );
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
}

for (const name of ["Plan", "Place", "Queue", "Colocate", "Admit"]) {
  test(`${name} meets WCAG 2.2 AA`, async ({ lab, page }) => {
    await lab.open();
    await lab.press(name, "Examples");
    await lab.dialog.locator(".card").first().click();
    await lab.settled();
    await lab.press("Back", "Code");
    await expectNoViolation(page, name);
  });
}

test("the lessons, the dialogs, Compare, Sweep and the manual meet WCAG 2.2 AA", async ({ lab, page }) => {
  await lab.open("#lesson=dominance");
  for (const question of [4, 7]) {
    await lab.press(`Question ${question}, open`);
    await expectNoViolation(page, `question ${question}`);
  }
  await lab.press("Leave the lesson");
  for (const buttons of [["Lessons"], ["Import or open a file"], ["Export"], ["Share", "Exercise"]]) {
    await lab.press(...buttons);
    await expectNoViolation(page, buttons.join(", "));
    await page.keyboard.press("Escape");
  }
  for (const mode of ["Compare", "Sweep"]) {
    await lab.press(mode);
    await expectNoViolation(page, mode);
  }
  await lab.press("Open or save");
  await expectNoViolation(page, "the menu");
  await page.goto(`${lab.url}manual/app.html`);
  await expectNoViolation(page, "the manual");
});
