// Compares the kubernetes policy with a real kube-scheduler on seeded clusters. docs/kubernetes.md says what the
// oracle must do.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cluster } from "./clusters.js";
import { cases, differences } from "./verdicts.js";

const USAGE = `node benches/kube-scheduler/compare.js ORACLE [options]
  --clusters N    how many (1000)
  --first SEED    the first seed (1)
  --folder PATH   keeps the clusters and verdicts, and is asked before the oracle (target/kube-scheduler)
  --beamlab PATH  the program to compare (target/release/beamlab)
  --freeze FILE   adds each case and its verdict to this file, for the tests`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    clusters: { type: "string", default: "1000" },
    first: { type: "string", default: "1" },
    folder: { type: "string", default: "target/kube-scheduler" },
    beamlab: { type: "string", default: "target/release/beamlab" },
    freeze: { type: "string" },
  },
});
const seeds = Array.from({ length: Number(values.clusters) }, (_, index) => Number(values.first) + index);
if (positionals.length !== 1 || seeds.length === 0) {
  console.error(USAGE);
  process.exit(2);
}

const verdictFile = join(values.folder, "verdicts.jsonl");
const clusterFile = (seed) => resolve(values.folder, `${seed}.json`);

function keptVerdicts() {
  const lines = existsSync(verdictFile) ? readFileSync(verdictFile, "utf8").split("\n").filter(Boolean) : [];
  return new Map(lines.map((line) => JSON.parse(line)).map((it) => [Number(basename(it.case, ".json")), it]));
}

function askOracle(unasked) {
  mkdirSync(values.folder, { recursive: true });
  for (const seed of unasked) writeFileSync(clusterFile(seed), JSON.stringify(cluster(seed)));
  execFileSync(positionals[0], unasked.map(clusterFile), {
    stdio: ["ignore", openSync(verdictFile, "a"), "inherit"],
  });
}

function askBeamlab({ pod, items }) {
  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  const flags = ["place", "-", "--policy", "kubernetes", "--explain", pod, "--json"];
  return JSON.parse(execFileSync(values.beamlab, flags, { input, stdio: "pipe" })).explanation;
}

const kept = keptVerdicts();
const unasked = seeds.filter((seed) => !kept.has(seed));
if (unasked.length > 0) askOracle(unasked);

const verdicts = keptVerdicts();
const counts = { clusters: 0, agreed: 0, pods: 0, scored: 0, pending: 0, preemptions: 0, victimsSeen: 0 };
for (const seed of seeds) {
  const verdict = verdicts.get(seed);
  const faults = verdict.refused ? [`the oracle refused it: ${verdict.refused}`] : [];
  for (const expected of cases(JSON.parse(readFileSync(clusterFile(seed), "utf8")).items, verdict)) {
    faults.push(...differences(expected, askBeamlab(expected)).map((text) => `${expected.pod}: ${text}`));
    counts.pods++;
    counts.scored += expected.feasible?.length > 1;
    counts.pending += expected.node === null;
    counts.preemptions += Boolean(expected.preempts);
    counts.victimsSeen += Boolean(expected.victims);
    if (values.freeze)
      appendFileSync(values.freeze, `${JSON.stringify({ case: `seed ${seed}`, ...expected })}\n`);
  }
  for (const fault of faults) console.log(`seed ${seed}: ${fault}`);
  counts.clusters++;
  counts.agreed += faults.length === 0;
}
console.log(
  `${counts.agreed} of ${counts.clusters} clusters agree. Of their ${counts.pods} pods, ${counts.scored} were scored ` +
    `on several nodes, ${counts.pending} were pending and ${counts.preemptions} preempted, ` +
    `${counts.victimsSeen} of them with their victims seen.`,
);
process.exit(counts.agreed === counts.clusters ? 0 : 1);
