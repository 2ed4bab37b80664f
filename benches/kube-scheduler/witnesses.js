// The oracle does not name the victims of a preemption, so a last pod, the probe, asks who is left.
//
// The n-th pod of each node draws the probe with a weight of 2ⁿ. An empty node and one that draws it with 64 fix
// the ends of the scale, so a node's InterPodAffinity score spells out its survivors.
import { HOSTNAME } from "./pods.js";

const ANCHOR = 6;
const containers = [{ name: "c", image: "x" }];

function witness(name) {
  const allocatable = { cpu: "1", memory: "1Gi", pods: "9" };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { [HOSTNAME]: name, witness: "yes" } },
    spec: { taints: [{ key: "witness", effect: "NoExecute" }] },
    status: { allocatable: { ...allocatable, cpu: "1m" }, capacity: allocatable },
  };
}

/** Labels the running pods, and gives the objects that go before the preempting pod, and the probe. */
export function witnesses(running) {
  for (const { metadata, spec } of running) {
    metadata.labels.bit = metadata.name.slice(1);
    // With no kubelet, a victim with any time to stop would never go.
    if (!metadata.deletionTimestamp) spec.terminationGracePeriodSeconds = 0;
  }
  const pod = (name, labels, spec) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, namespace: "probe", labels },
    spec: { containers, priorityClassName: "polite", ...spec },
  });
  const draw = (bit) => ({
    weight: 2 ** bit,
    podAffinityTerm: {
      topologyKey: HOSTNAME,
      namespaceSelector: {},
      labelSelector: { matchLabels: { bit: `${bit}` } },
    },
  });
  const podAffinity = { preferredDuringSchedulingIgnoredDuringExecution: [0, 1, 2, 3, ANCHOR].map(draw) };
  return {
    before: [
      { apiVersion: "v1", kind: "Namespace", metadata: { name: "probe" } },
      witness("w0"),
      witness("w1"),
      pod("anchor", { bit: `${ANCHOR}` }, { nodeName: "w1" }),
    ],
    probe: pod("probe", {}, { tolerations: [{ operator: "Exists" }], affinity: { podAffinity } }),
  };
}

/** The pods that have left the node, or null if the probe found no room there. One that was leaving anyway never does. */
export function victims(items, node, probe) {
  const score = probe.scores[node]?.InterPodAffinity;
  if (score === undefined) return null;
  const survivors = Math.ceil(((score / 2) * 2 ** ANCHOR) / 100);
  const held = items.filter((it) => it.spec?.nodeName === node && it.status?.phase === "Running");
  return held
    .filter((it) => !(survivors & (2 ** Number(it.metadata.labels.bit))))
    .map((it) => it.metadata.name);
}
