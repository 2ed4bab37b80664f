// The page in Portuguese and Chinese, and the check of the catalogues.
import { po } from "gettext-parser";
import { faults } from "../../www/languages/catalogue.js";
import { example, expect, linkTo, projectFile, test } from "./lab.js";
import { illegible } from "./legibility.js";

const catalogue = (tag) => po.parse(projectFile(`static/locale/${tag}.po`)).translations[""];
const words = { "pt-BR": catalogue("pt-BR"), "zh-Hans": catalogue("zh-Hans") };
const say = (tag, text) => words[tag][text].msgstr[0];
const sentence = (page) => page.locator(".player [role=status]");
const HAN = /\p{Script=Han}/u;

test("the check finds a missing message, a fuzzy one and each kind of mismatch", () => {
  const entries = [
    ["{task} waits.", "{task} espera.", ""],
    ["{task} ends.", "", "is not translated"],
    ["{task} starts.", "{tarefa} começa.", "has the unknown gap {tarefa}"],
    ["{task} on {machine}", "{task}", "lacks the gap {machine}"],
    ["  take it", "pegue", "is indented differently"],
  ];
  const file = `msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n#, fuzzy\nmsgid "a"\nmsgstr "b"\n`;
  const parsed = po.parse(
    file + entries.map(([text, own]) => `\nmsgid "${text}"\nmsgstr "${own}"\n`).join(""),
  );
  const all = [...entries, ["a", "", "is not translated"], ["new", "", "is not translated"]];
  const found = faults(
    parsed,
    all.map(([text]) => ({ context: "", text })),
  );
  expect(found).toEqual(all.filter(([, , fault]) => fault).map(([text, , fault]) => `"${text}" ${fault}`));
});

test("English downloads no catalogue, and the menu changes the language and keeps the work", async ({
  lab,
  page,
}) => {
  const catalogues = [];
  page.on("request", (request) => /pt-BR|zh-Hans/.test(request.url()) && catalogues.push(request.url()));
  await lab.open();
  await lab.fill("Speed of small", "1.25");
  expect(catalogues).toEqual([]);
  await lab.button("Help").click();
  await expect(page.locator("#help-menu")).toContainText("model-translated");
  await page.getByRole("button", { name: /中文/ }).click();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await expect(sentence(page)).toHaveText(HAN);
  await expect(page.locator('input[title="1.25"]')).toBeVisible();
  expect(catalogues.join()).not.toContain("pt-BR");
  await lab.visit();
  await expect(lab.button(say("zh-Hans", "Share"))).toBeVisible();
});

test.describe("in a Portuguese browser", () => {
  test.use({ locale: "pt-PT" });

  test("numbers are shown and read with a comma, and files keep the point", async ({ lab, page }) => {
    await lab.open(
      linkTo({ version: 1, machines: [{ name: "m", speed: 1.125 }], tasks: [{ name: "t", work: 9 }] }),
    );
    const box = (field, row) =>
      lab.field(
        say("pt-BR", "{field} of {row}").replace("{field}", say("pt-BR", field)).replace("{row}", row),
      );
    await expect(box("Speed", "m")).toHaveValue("1,125");
    // Text that is refused puts the old value back, by way of what the box showed.
    await box("Speed", "m").fill("2,5");
    await box("Speed", "m").fill("2,5x");
    await expect(lab.alert).toContainText(say("pt-BR", "{text} is not a number").replace("{text}", '"2,5x"'));
    await page.keyboard.press("Escape");
    await box("Work", "t").fill("1.500");
    await lab.button(say("pt-BR", "Open or save")).click();
    const saved = await lab.saved(say("pt-BR", "Save"));
    expect([saved.machines[0].speed, saved.tasks[0].work]).toEqual([1.125, 1500]);
  });

  test("a link's language wins, and outlasts an edit", async ({ lab, page }) => {
    await lab.open(`${linkTo(example("tiny"))}&lang=en`);
    await lab.fill("Speed of small", "3");
    await page.reload();
    await expect(lab.field("Speed of small")).toHaveValue("3");
  });
});

test("each worker speaks the link's language", async ({ lab, page }) => {
  await lab.open(`${linkTo(example("queue-convoy"))}&lab=queue&policy=sjf&step=3&lang=zh-Hans`);
  await expect(sentence(page)).toHaveText(HAN);
  await lab.drop("broken.json", '{"version": 1, "machines": [{"name": "m", "price": -1}]}');
  await expect(lab.dialog).toContainText(say("zh-Hans", "Use 0 or more"));
  await lab.visit("#lesson=makespan&lang=pt-BR");
  const { title } = JSON.parse(projectFile("static/lessons/makespan.json"));
  await expect(page.getByRole("heading", { name: say("pt-BR", title) })).toBeVisible();
});

test("without its catalogue the page works in English", async ({ lab, page }) => {
  await page.route("**/pt-BR*.js", (route) => route.abort());
  await lab.visit("#lang=pt-BR");
  await expect(lab.sentence).toContainText("goes to");
});

for (const tag of Object.keys(words)) {
  test(`no text is cut or overlaps in ${tag}`, async ({ lab, page }) => {
    const firsts = ["tiny", "place-first", "queue-batches", "colocate-three-hosts", "admit-greedy"];
    for (const name of firsts) {
      await page.goto("about:blank");
      await lab.visit(
        `${linkTo(example(name))}&lab=${name.split("-")[0].replace("tiny", "plan")}&step=7&lang=${tag}`,
      );
      for (const [width, height] of [
        [1366, 768],
        [1024, 768],
        [390, 844],
      ]) {
        await page.setViewportSize({ width, height });
        await expect
          .configure({ soft: true, timeout: 3000 })
          .poll(() => page.evaluate(illegible), `${name} at ${width}`)
          .toEqual([]);
        if (width > 1000) expect((await page.getByRole("banner").boundingBox()).height).toBeLessThan(50);
      }
    }
  });
}
