// Sets what the oracle said of a cluster beside what Beamlab says.
import { victims } from "./witnesses.js";

const PLUGINS = [
  "NodeResourcesFit",
  "NodeResourcesBalancedAllocation",
  "NodeAffinity",
  "TaintToleration",
  "InterPodAffinity",
  "PodTopologySpread",
  "ImageLocality",
];

/**
 * One case for each pod that the oracle scheduled: the cluster as it was then, with that pod last, and the verdict.
 * Earlier pods are bound where the oracle put them, since it draws lots among equal totals.
 */
export function cases(items, { pods }) {
  const probe = pods.find(({ pod }) => pod === "probe");
  const present = [];
  const found = [];
  for (const item of items) {
    const verdict = item.kind === "Pod" && pods.find(({ pod }) => pod === item.metadata.name);
    if (!verdict) present.push(item);
    if (!verdict || verdict === probe) continue;
    const { pod, feasible, scores, nominated } = verdict;
    const node = verdict.node ?? nominated;
    const gone = probe && node ? victims(items, node, probe) : null;
    const preempts = nominated !== null || gone?.length > 0;
    const outcome = preempts ? { preempts, victims: gone } : { feasible, scores };
    found.push({ pod, node, ...outcome, items: [...present, item] });
    if (verdict.node) present.push({ ...item, spec: { ...item.spec, nodeName: node } });
  }
  return found;
}

/** In words. `ours` is the `explanation` that `beamlab place --explain` gives. */
export function differences(expected, ours) {
  const found = [];
  const compare = (what, theirs, own) => {
    if (String(theirs) !== String(own)) found.push(`${what}: theirs [${theirs}], ours [${own}]`);
  };
  compare("preempts", Boolean(expected.preempts), ours.victims.length > 0);
  if (expected.preempts) {
    compare("node", expected.node, ours.machine);
    const isLeaving = (name) =>
      expected.items.some(({ metadata }) => metadata.name === name && metadata.deletionTimestamp);
    const seen = ours.victims.filter((name) => !isLeaving(name));
    if (expected.victims) compare("victims", expected.victims.toSorted(), seen.toSorted());
    return found;
  }
  compare("feasible nodes", expected.feasible, ours.feasible.toSorted());
  for (const [node, scores] of Object.entries(expected.scores)) {
    for (const plugin of PLUGINS)
      compare(`${plugin} on ${node}`, scores[plugin] ?? 0, ours.scores[node]?.[plugin]);
  }
  const total = (node) => Object.values(expected.scores[node] ?? {}).reduce((sum, score) => sum + score, 0);
  const isTie = expected.node in expected.scores && total(expected.node) === total(ours.machine);
  if (!isTie) compare("node", expected.node, ours.machine);
  return found;
}
