// Seeded clusters that mix everything the kubernetes policy models, each as a v1 List.
import { chance } from "./chance.js";
import { APPS, HOSTNAME, IMAGES, ZONE, podSpec, selector } from "./pods.js";
import { witnesses } from "./witnesses.js";

// A namespace outlives its cluster in the oracle, so its labels never vary.
const NAMESPACES = { default: {}, red: { team: "a", tier: "front" }, blue: { team: "b" } };
const CLASSES = { low: -5, mid: 100, high: 1000, polite: 2000 };

function node(random, name, isCrowded) {
  const labels = {};
  if (isCrowded || random.odds(0.9)) labels[HOSTNAME] = name;
  if (random.odds(0.85)) labels[ZONE] = random.pick(["z1", "z2", "z3"]);
  if (random.odds(0.6)) labels.disk = random.pick(["ssd", "hdd"]);
  if (random.odds(0.6)) labels.size = random.pick(["2", "8", "08", "16", "4.5", "1e1"]);
  const allocatable = {
    cpu: random.pick(isCrowded ? ["2", "2500m", "3"] : ["2", "3920m", "4", "10", "16"]),
    memory: random.pick(["4Gi", "7901004Ki", "10G", "10Gi", "32Gi"]),
    pods: random.pick(["110", "110", "110", "110", "110", "4"]),
  };
  if (random.odds(0.3)) allocatable["example.com/gpu"] = random.pick(["0", "1", "2"]);
  if (random.odds(0.7)) allocatable["ephemeral-storage"] = "10Gi";
  if (random.odds(0.03)) delete allocatable[random.pick(["pods", "memory"])];
  const taints = random.some(["own", "spot", "old"], 0.12).map((key) => ({
    key,
    value: random.pick(["x", "y"]),
    effect: random.pick(["NoSchedule", "PreferNoSchedule", "PreferNoSchedule", "NoExecute"]),
  }));
  const unschedulable = random.odds(0.05);
  // A live cluster taints a cordoned node, and the oracle has no controller to do so.
  if (unschedulable) taints.push({ key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" });
  const images = random.some(IMAGES, 0.3).map(({ held, sizeBytes }) => ({ names: held, sizeBytes }));
  const status = { allocatable, capacity: allocatable, images };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels },
    spec: { taints, unschedulable },
    status,
  };
}

/** A ReplicaSet, StatefulSet or ReplicationController for one app. */
function controller(random, app) {
  const kind = random.pick(["ReplicaSet", "ReplicaSet", "StatefulSet", "ReplicationController"]);
  const isOld = kind === "ReplicationController";
  const labels = { app };
  const template = { metadata: { labels }, spec: { containers: [{ name: "c", image: "x" }] } };
  return {
    apiVersion: isOld ? "v1" : "apps/v1",
    kind,
    metadata: { name: `${app}-set`, namespace: "default" },
    spec: { replicas: 0, selector: isOld ? labels : { matchLabels: labels }, template },
  };
}

function service(random, name) {
  const picks = random.pick([{ app: random.pick(APPS) }, { track: "blue" }]);
  const spec = { selector: picks, clusterIP: "None" };
  return {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name, namespace: random.pick(["default", "red"]) },
    spec,
  };
}

// The oracle runs no controller, so to it every budget allows no disruption.
function budget(random, name) {
  return {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name, namespace: "default" },
    spec: { maxUnavailable: 0, selector: selector(random) },
  };
}

function pod(random, name, controllers, options) {
  const namespace = random.odds(0.75) ? "default" : random.pick(["red", "blue"]);
  const labels = random.odds(0.93) ? { app: random.pick(APPS) } : {};
  if (random.odds(0.5)) labels.track = random.pick(["blue", "green"]);
  const metadata = { name, namespace, labels };
  const owner = controllers.find((it) => namespace === "default" && it.metadata.name === `${labels.app}-set`);
  if (owner && random.odds(0.8)) {
    const { apiVersion, kind } = owner;
    metadata.ownerReferences = [{ apiVersion, kind, name: owner.metadata.name, uid: "u", controller: true }];
  }
  return { apiVersion: "v1", kind: "Pod", metadata, spec: podSpec(random, options) };
}

/** What the kubelet reports while the first container's size is being changed. */
function resizing(random, { containers: [{ name, image }] }) {
  const amounts = () => ({ cpu: random.pick(["200m", "1500m"]), memory: random.pick(["64Mi", "1Gi"]) });
  const state = { name, image, imageID: image, ready: true, restartCount: 0, state: { running: {} } };
  const status = {
    containerStatuses: [{ ...state, allocatedResources: amounts(), resources: { requests: amounts() } }],
  };
  if (random.odds(0.3))
    status.conditions = [{ type: "PodResizePending", status: "True", reason: "Infeasible" }];
  return status;
}

function bind(random, it, nodeName) {
  it.spec.nodeName = nodeName;
  if (random.odds(0.05)) it.status = { phase: random.pick(["Succeeded", "Failed"]) };
  else if (random.odds(0.08)) it.status = { phase: "Running", ...resizing(random, it.spec) };
  else if (random.below(100) < 8) it.metadata.deletionTimestamp = "2026-01-01T00:00:00Z";
  return it;
}

/** One cluster in three is crowded, with priorities and budgets, so that its last pod may have to preempt. */
export function cluster(seed) {
  const random = chance(seed);
  const isCrowded = seed % 3 === 0;
  const names = ["a", "b", "c", "d", "e"].slice(0, isCrowded ? 2 + random.below(2) : 2 + random.below(4));
  const nodes = names.map((name) => node(random, name, isCrowded));
  const controllers = random.some(APPS, 0.35).map((app) => controller(random, app));
  const services = random.some(["s1", "s2"], 0.25).map((name) => service(random, name));
  const running = names.flatMap((name) =>
    Array.from({ length: isCrowded ? 2 + random.below(3) : random.below(3) }, (_, index) =>
      bind(random, pod(random, `${name}${index}`, controllers, { isLarge: isCrowded, rules: 0.6 }), name),
    ),
  );
  const free = (isCrowded ? ["p"] : ["p", "q"]).map((name) =>
    pod(random, name, controllers, { isLarge: isCrowded, rules: isCrowded ? 0.6 : 1 }),
  );
  if (random.odds(0.02)) free[0].spec.schedulingGates = [{ name: "example.com/wait" }];
  const namespaces = Object.entries(NAMESPACES).map(([name, labels]) => ({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name, labels },
  }));
  const items = [...namespaces, ...nodes, ...controllers, ...services];
  if (!isCrowded) return { apiVersion: "v1", kind: "List", items: [...items, ...running, ...free] };

  const hasDefault = random.odds(0.2);
  const classes = Object.entries(CLASSES).map(([name, value]) => ({
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name },
    value,
    globalDefault: hasDefault && name === "mid",
    preemptionPolicy: name === "polite" ? "Never" : "PreemptLowerPriority",
  }));
  running.forEach((it, index) => {
    if (random.odds(0.7)) it.spec.priorityClassName = random.pick(["low", "low", "mid", "mid", "high"]);
    // No two start together, or Kubernetes would draw lots.
    const startTime = new Date(Date.UTC(2026, 0, 1 + random.below(20), 0, index))
      .toISOString()
      .replace(".000", "");
    it.status = { phase: "Running", startTime, ...it.status };
  });
  free[0].spec.priorityClassName = random.pick([
    "mid",
    "high",
    "high",
    "high",
    "high",
    "system-node-critical",
    "polite",
  ]);
  const budgets = random.some(["b1", "b2"], 0.5).map((name) => budget(random, name));
  const { before, probe } = witnesses(running);
  const all = [...classes, ...items, ...budgets, ...running, ...before, ...free, probe];
  return { apiVersion: "v1", kind: "List", items: all };
}
