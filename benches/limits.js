// Tries each stated limit, and one more, under a cap on memory: `node benches/limits.js PROGRAM [WORD]`.
// PROGRAM is a release build of beamlab. A word keeps the limits whose names contain it.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** All that a wasm program can address. */
const CAP_KILOBYTES = 4 * 1024 * 1024;
const MEGABYTE = 1024 * 1024;
const [program, word = ""] = process.argv.slice(2);

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const keyed = (count, value) => Object.fromEntries(many(count, (n) => [n.toString(36), value]));
const scenario = (fields) =>
  JSON.stringify({ version: 1, machines: [{ name: "m" }], tasks: [{ name: "t", work: 1 }], ...fields });
const copies = (machines, tasks, machine = {}, task = {}) =>
  scenario({
    machines: [{ name: "m", count: machines, ...machine }],
    tasks: [{ name: "t", count: tasks, work: 1, ...task }],
  });
const rows = (machines, tasks, task = () => ({})) =>
  scenario({
    machines: [{ name: "m", count: machines }],
    tasks: many(tasks, (n) => ({ name: `t${n}`, work: 1 + n, ...task(n) })),
  });
const table = (columns, lines) =>
  `work${many(columns - 1, (n) => `,c${n}`).join("")}\n${`1${",x".repeat(columns - 1)}\n`.repeat(lines)}`;
const padded = (bytes) => scenario({}).padEnd(bytes);
const labelled = (bytes) => {
  const withLabel = (text) => scenario({ tasks: [{ name: "t", labels: { k: text } }] });
  return withLabel("x".repeat(bytes - withLabel("").length));
};
/** The top counts 3 with the end of its list, and each task 3 besides its labels. */
const values = (count) => {
  const task = (labels, n) => ({ name: `t${n}`, labels: keyed(labels, "x") });
  const whole = Math.floor((count - 6) / 24);
  const tasks = [...many(whole, (n) => task(21, n)), task(count - 6 - 24 * whole, whole)];
  return JSON.stringify({ version: 1, tasks });
};
const kinds = (count) => scenario({ colocate: { matrix: keyed(count, keyed(count, 1)) }, tasks: [] });
const pooled = (jobs, resources) =>
  copies(1, jobs, { resources: keyed(resources - 1, 1) }, { needs: keyed(resources - 1, 1) });
const scaled = (count, load) =>
  scenario({ tasks: [{ name: "t", count, autoscale: { min: 0, target: 1, load } }] });
const step = (lab) => `${lab} --steps 1 --json`;

/** The name, the command, and its input at the limit (0) or just above it (1). */
const limits = [
  ["A file of 256 MB", "import", (over) => padded(256 * MEGABYTE + over)],
  ["The same in gzip", "import", (over) => gzipSync(padded(256 * MEGABYTE + over))],
  ["12,000,000 values", "import", (over) => values(12_000_000 + over)],
  ["A link of 32 MB", "link", (over) => labelled(32 * MEGABYTE + over)],
  ["1,000,000 tasks as copies", step("plan"), (over) => copies(1, 1_000_000 + over)],
  ["1,000,000 tasks as rows", step("queue --policy mct"), (over) => rows(1, 1_000_000 + over)],
  ["20,000 machines", step("place"), (over) => copies(20_000 + over, 1)],
  ["A name of 512 characters", "import", (over) => scenario({ name: "é".repeat(512 + over) })],
  ["A currency of 12 characters", "import", (over) => scenario({ currency: "€".repeat(12 + over) })],
  ["A number of 1e30", "plan", (over) => copies(1, 1, { speed: 1e-30 }, { work: 1e30 * (1 + over / 1e9) })],
  ["A divisor of 1e-30", "plan", (over) => copies(1, 1, { speed: 1e-30 * (1 - over / 1e9) })],
  ["A table of 1,000,000 rows", "import", (over) => table(1, 1_000_000 + over)],
  ["A table of 2,000 columns", "import", (over) => table(2_000 + over, 10)],
  [
    "A table of 24,000,000 cells",
    `import ${many(24, (n) => `--column c${n}=ignore`).join(" ")}`,
    (over) => table(25, 959_999 + over),
  ],
  ["512 MB of labels", "import", (over) => table(6, 1_000_000).replace(",c0", `,${"c".repeat(28 + over)}`)],
  [
    "A matrix of 4,000,000 times",
    "import",
    (over) => `${4_000 + over} 1000 0\n${"1\n".repeat((4_000 + over) * 1000)}`,
  ],
  ["Plan: 10,000,000 pairs", step("plan"), (over) => rows(1_000, 10_000 + over)],
  [
    "Place: 1,000,000 outages",
    step("place"),
    (over) => copies(1_000 + over, 1, { outages: many(1_000, (n) => ({ from: 2 * n + 1, to: 2 * n + 2 })) }),
  ],
  ["Place: 1,000,000 looks at a load", step("place"), (over) => scaled(1, [[15 * (1_000_000 + over), 1]])],
  [
    "Place: 2,000,000 pods started",
    step("place"),
    (over) =>
      scaled(
        1_000,
        many(2 * (2_000 + over), (n) => [15 * n, (n % 2) * 1_000]),
      ),
  ],
  [
    "Place: 50,000,000 rules by label sets",
    step("place"),
    (over) =>
      rows(1, 10_000 + over, (n) => ({ labels: { k: `${n}` }, near: [{ pods: [`k=ne-${n % 5_000}`] }] })),
  ],
  ["Queue: 200,000,000 pairs", step("queue --policy mct"), (over) => rows(2_000, 100_000 + over)],
  ["Queue: 2,000,000 offers", step("queue"), (over) => rows(1_000, 2_000 + over)],
  ["Colocate: 200,000 tasks", step("colocate"), (over) => rows(10, 200_000 + over)],
  ["Colocate: 2,000 hosts", step("colocate"), (over) => copies(2_000 + over, 1)],
  ["Colocate: 16 kinds", step("colocate"), (over) => kinds(16 + over)],
  [
    "Colocate: 1,000 phases",
    step("colocate"),
    (over) =>
      scenario({ tasks: [{ name: "t", phases: many(1_000 + over, () => ({ kind: "cpu", work: 1 })) }] }),
  ],
  ["Admit: 200,000 jobs", step("admit"), (over) => rows(10, 200_000 + over)],
  ["Admit: 100 resources", step("admit"), (over) => pooled(1, 100 + over)],
  ["Admit: 2,000,000 jobs by resources", step("admit"), (over) => pooled(20_000 + over, 100)],
  [
    "A sweep of 100,000 runs",
    "sweep --generator random --policies round-robin --vary tasks=1..10 --csv --seeds",
    () => scenario({}),
    (over) => [`${10_000 + over}`],
  ],
];

const folder = mkdtempSync(join(tmpdir(), "beamlab-"));
function attempt([, command, input, moreWords = () => []], over) {
  const file = join(folder, "input");
  writeFileSync(file, input(over));
  const words = [program, ...command.split(" "), ...moreWords(over), file];
  const start = performance.now();
  const { status, signal, stderr } = spawnSync(
    "bash",
    ["-c", `ulimit -v ${CAP_KILOBYTES}; exec "$@"`, "-", ...words],
    {
      stdio: ["ignore", "ignore", "pipe"],
      encoding: "utf8",
    },
  );
  const isRight = over ? status === 2 : status === 0;
  if (!isRight) process.exitCode = 1;
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const said = over || !isRight ? stderr.replaceAll(file, "").trim().split("\n")[0].slice(0, 160) : "";
  return `${isRight ? "" : `WRONG (${signal ?? status}) `}${seconds} s ${said}`;
}

for (const limit of limits.filter(([name]) => name.includes(word))) {
  console.log(`${limit[0]}\n  at it: ${attempt(limit, 0)}\n  above: ${attempt(limit, 1)}`);
}
rmSync(folder, { recursive: true });
