// A seeded random walk through the page, beside a model of what each action does to the work.
import { example, expect, linkTo, test } from "./lab.js";

const STEPS = 60;
const LABS = ["Plan", "Place", "Queue", "Colocate", "Admit"];
const LINKS = ["One", "Two"].map((name) => ({
  version: 1,
  name,
  machines: [{ name: "m" }],
  tasks: ["a", "b"].map((name) => ({ name, work: 60 })),
}));

/** What the walk can change of a scenario, as one text. */
const gist = ({ name, tasks = [] }) =>
  JSON.stringify({ name, tasks: tasks.map(({ name, count = 1 }) => ({ name, count })) });

/** A document is a scenario from the moment it is opened: `{ scenario, lab, draft, shares }`. */
class Model {
  /** The one that was written last comes first. */
  drafts = [];
  past = [];
  future = [];

  constructor(scenario) {
    this.document = { scenario: gist(scenario), lab: "Plan" };
    this.entries = [this.document];
    this.entry = 0;
  }

  get state() {
    return { document: this.document, scenario: this.document.scenario };
  }

  get tasks() {
    return JSON.parse(this.document.scenario).tasks;
  }

  /** A scenario that is stored already shares that draft until it is edited. */
  save() {
    const { document } = this;
    if (document.draft?.scenario === document.scenario) return;
    if (!document.draft || document.shares) {
      const twin = this.drafts.find(({ scenario }) => scenario === document.scenario);
      Object.assign(document, { draft: twin ?? {}, shares: Boolean(twin) });
    }
    document.draft.scenario = document.scenario;
    this.drafts = [...new Set([document.draft, ...this.drafts])];
  }

  remember() {
    this.past.push(this.state);
    this.future = [];
  }

  edit(change) {
    this.remember();
    const scenario = JSON.parse(this.document.scenario);
    change(scenario);
    this.document.scenario = gist(scenario);
    this.save();
  }

  show(document) {
    this.document = document;
    if (document.draft) this.save();
  }

  addEntry(document) {
    this.entry += 1;
    this.entries.splice(this.entry, Infinity, document);
    this.show(document);
  }

  open(scenario) {
    this.remember();
    this.addEntry({ scenario: gist(scenario), lab: "Plan" });
  }

  go(distance) {
    this.entry += distance;
    if (this.entries[this.entry] !== this.document) this.remember();
    this.show(this.entries[this.entry]);
  }

  travel(from, to) {
    to.push(this.state);
    const { document, scenario } = from.pop();
    document.scenario = scenario;
    if (document === this.document) this.save();
    else this.addEntry(document);
  }
}

/** Each does the same to the page and to the model. One that cannot be done at present is falsy. */
function actions(lab, model, pick) {
  const { page } = lab;
  const index = pick([...model.tasks.keys()]);
  const task = model.tasks[index];
  const count = task && lab.field(`Count of ${task.name}`);
  const other = task && pick([1, 2, 3].filter((count) => count !== task.count));
  return {
    edit:
      task &&
      (async () => {
        await count.fill(String(other));
        await count.blur();
        model.edit(({ tasks }) => (tasks[index].count = other));
      }),
    // The refused text stays in its field, and must get nowhere else.
    refuse:
      task &&
      (async () => {
        await count.fill("-7");
        await expect(count).toHaveAttribute("aria-invalid", "true");
      }),
    escape:
      task &&
      (async () => {
        await count.press("Escape");
        await expect(count).toHaveValue(String(task.count));
      }),
    add:
      model.tasks.every(({ name }) => name !== "task") &&
      (async () => {
        await lab.button("Add task").click();
        model.edit(({ tasks }) => tasks.push({ name: "task" }));
      }),
    delete:
      task &&
      (async () => {
        await count.focus();
        await lab.button(`Delete ${task.name}`).click();
        model.edit(({ tasks }) => tasks.splice(index, 1));
      }),
    lab: async () => {
      model.document.lab = pick(LABS.filter((name) => name !== model.document.lab));
      await lab.button(model.document.lab).click();
    },
    dialog: () => lab.press(pick(["Recent", "Examples", "Generate"]), "Close"),
    link: async () => {
      const scenario = pick(LINKS);
      // Going to the address that is open would replace its entry.
      await page.goto(`${lab.url}${linkTo(scenario)}&visit=${model.entry}`);
      model.open(scenario);
      model.save();
    },
    example: async () => {
      await lab.click("Examples");
      await lab.dialog.getByRole("button", { name: /^Labels change/ }).click();
      model.open(example("labels"));
    },
    undo: model.past.length && (() => lab.press("Undo").then(() => model.travel(model.past, model.future))),
    redo: model.future.length && (() => lab.press("Redo").then(() => model.travel(model.future, model.past))),
    back: model.entry > 0 && (() => page.goBack().then(() => model.go(-1))),
    forward: model.entry < model.entries.length - 1 && (() => page.goForward().then(() => model.go(1))),
    reload: () => page.reload().then(() => Object.assign(model, { past: [], future: [] })),
  };
}

async function seen(page) {
  const { stored, lab, ...scenario } = await page.evaluate(() => ({
    name: document.querySelector('[aria-label="Scenario name"]')?.value,
    tasks: [...document.querySelectorAll('[aria-label^="Name of task"]')].map(({ value }) => value),
    lab: document.querySelector(".labs [aria-current]")?.textContent,
    stored: Object.values(localStorage),
  }));
  return { ...scenario, lab, drafts: stored.map((text) => gist(JSON.parse(text).scenario)).sort() };
}

const predicted = (model) => ({
  name: JSON.parse(model.document.scenario).name,
  tasks: model.tasks.map(({ name }) => name),
  lab: model.document.lab,
  drafts: model.drafts.map(({ scenario }) => scenario).sort(),
});

test("a random walk ends with the scenario and the drafts that the model predicts", async ({ lab, page }) => {
  let seed = Number(process.env.BEAMLAB_SEED ?? 1);
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const model = new Model(example("tiny"));
  const taken = [];
  await lab.open();
  const isUntried = ([name]) => !taken.includes(name);
  for (;;) {
    const all = Object.entries(actions(lab, model, pick));
    const possible = all.filter(([, action]) => action);
    if (taken.length >= STEPS && !all.some(isUntried)) break;
    // The walk goes on until it has done everything, so its second half looks for what is left.
    const wanted = taken.length > STEPS / 2 && possible.find(isUntried);
    const [name, action] = wanted || pick(possible);
    taken.push(name);
    await action();
    await expect.poll(() => seen(page), { message: taken.join(", ") }).toEqual(predicted(model));
  }
  expect(gist(await lab.saved())).toEqual(model.document.scenario);
});
