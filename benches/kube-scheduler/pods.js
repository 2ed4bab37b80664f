// The spec of a random pod.

export const HOSTNAME = "kubernetes.io/hostname";
export const ZONE = "topology.kubernetes.io/zone";
export const APPS = ["web", "db", "cache"];
export const IMAGES = [
  { asked: "shop", held: ["shop:latest", "shop@sha256:ab"], sizeBytes: 900e6 },
  { asked: "r.example:5000/ml", held: ["r.example:5000/ml:latest"], sizeBytes: 4321e6 },
  { asked: "db:7", held: ["db:7"], sizeBytes: 310e6 },
  { asked: "tiny:1", held: ["docker.io/library/tiny:1"], sizeBytes: 700e6 },
];
const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

const several = (random, make) => Array.from({ length: 1 + random.below(2) }, make);

function container(random, name, isLarge) {
  const amounts = {};
  const cores = isLarge ? ["500m", "700m", "1", "1300m"] : ["0", "50m", "100m", "300m", "700m", "1"];
  if (random.odds(isLarge ? 0.95 : 0.75)) amounts.cpu = random.pick(cores);
  if (random.odds(0.75)) amounts.memory = random.pick(["0", "64Mi", "300M", "1Gi", "1G", "1536Mi"]);
  if (random.odds(0.04)) amounts["ephemeral-storage"] = "6Gi";
  const resources = random.odds(0.15) ? { limits: amounts } : { requests: amounts };
  if (random.odds(0.04)) resources.limits = { ...resources.limits, "example.com/gpu": "1" };
  return { name, image: random.pick(IMAGES).asked, resources };
}

function hostPort(random) {
  const port = { containerPort: 80, hostPort: random.pick([80, 80, 443]) };
  if (random.odds(0.25)) port.protocol = "UDP";
  if (random.odds(0.4)) port.hostIP = random.pick(["0.0.0.0", "10.0.0.1", "10.0.0.2"]);
  return port;
}

function nodeTerm(random) {
  if (random.odds(0.1)) {
    const operator = random.pick(["In", "NotIn"]);
    return { matchFields: [{ key: "metadata.name", operator, values: [random.pick(["a", "b"])] }] };
  }
  const expression = () =>
    random.pick([
      { key: ZONE, operator: "In", values: ["z1", "z2"] },
      { key: ZONE, operator: "NotIn", values: ["z1"] },
      { key: "disk", operator: random.pick(["Exists", "DoesNotExist"]) },
      { key: "disk", operator: "NotIn", values: ["hdd"] },
      { key: "size", operator: random.pick(["Gt", "Lt"]), values: [random.pick(["4", "8", "12"])] },
    ]);
  return { matchExpressions: several(random, expression) };
}

const appSelector = (random) =>
  random.pick([
    { matchLabels: { app: random.pick(APPS) } },
    { matchExpressions: [{ key: "app", operator: "In", values: ["web", "db"] }] },
    { matchExpressions: [{ key: "app", operator: "Exists" }] },
  ]);

export function selector(random) {
  if (random.odds(0.75)) return appSelector(random);
  return random.pick([{}, { matchExpressions: [{ key: "app", operator: "NotIn", values: ["db"] }] }]);
}

function podTerm(random) {
  const term = {
    topologyKey: random.pick([HOSTNAME, HOSTNAME, ZONE, "disk"]),
    labelSelector: selector(random),
  };
  if (random.odds(0.15)) term.namespaces = random.pick([["red"], ["default", "blue"]]);
  if (random.odds(0.25)) {
    // It must not pick out the probe, which has no app.
    term.labelSelector = appSelector(random);
    term.namespaceSelector = random.pick([
      {},
      { matchLabels: { team: random.pick(["a", "b"]) } },
      { matchLabels: { "kubernetes.io/metadata.name": "default" } },
      { matchExpressions: [{ key: "tier", operator: "DoesNotExist" }] },
    ]);
  }
  if (random.odds(0.15)) term[random.pick(["matchLabelKeys", "mismatchLabelKeys"])] = ["track"];
  return term;
}

function podAffinity(random, required, preferred) {
  const affinity = {};
  const weighed = () => ({ weight: 1 + random.below(100), podAffinityTerm: podTerm(random) });
  if (random.odds(required)) affinity[REQUIRED] = several(random, () => podTerm(random));
  if (random.odds(preferred)) affinity[PREFERRED] = several(random, weighed);
  return affinity;
}

function spread(random, topologyKey) {
  const isHard = random.odds(0.45);
  const constraint = {
    topologyKey,
    maxSkew: random.pick([1, 1, 2]),
    whenUnsatisfiable: isHard ? "DoNotSchedule" : "ScheduleAnyway",
    labelSelector: selector(random),
  };
  if (isHard && random.odds(0.2)) constraint.minDomains = random.pick([2, 4]);
  if (random.odds(0.2)) constraint.nodeAffinityPolicy = "Ignore";
  if (random.odds(0.2)) constraint.nodeTaintsPolicy = "Honor";
  if (random.odds(0.15)) constraint.matchLabelKeys = ["track"];
  return constraint;
}

/** `rules` scales the chance of each rule. */
export function podSpec(random, { isLarge, rules }) {
  const has = (share) => random.odds(share * rules);
  const spec = { containers: [container(random, "c", isLarge)] };
  if (random.odds(0.25)) spec.containers.push(container(random, "d", false));
  const starters = random.some(["i", "j"], 0.12).map((name) => container(random, name, false));
  for (const starter of random.some(starters, 0.5)) starter.restartPolicy = "Always";
  if (starters.length > 0) spec.initContainers = starters;
  if (random.odds(0.18)) random.pick([...spec.containers, ...starters]).ports = [hostPort(random)];
  else if (random.odds(0.04)) {
    spec.hostNetwork = true;
    spec.containers[0].ports = [{ containerPort: 80 }];
  }
  if (!isLarge && spec.containers.length + starters.length === 1 && random.odds(0.08)) {
    const amounts = random.pick([{ cpu: "1200m" }, { memory: "2Gi" }, { cpu: "1", memory: "2Gi" }]);
    spec.resources = { [random.pick(["requests", "limits"])]: amounts };
  }
  if (has(0.08)) spec.nodeSelector = { disk: "ssd" };
  if (random.odds(0.35)) {
    spec.tolerations = several(random, () =>
      random.pick([
        { operator: "Exists" },
        { key: "own", value: "x" },
        { key: "spot", operator: "Exists", effect: random.pick(["NoSchedule", "PreferNoSchedule"]) },
        { operator: "Exists", effect: "NoSchedule" },
      ]),
    );
  }
  const nodeAffinity = {};
  const preference = () => ({ weight: 1 + random.below(100), preference: nodeTerm(random) });
  if (has(0.15)) nodeAffinity[REQUIRED] = { nodeSelectorTerms: several(random, () => nodeTerm(random)) };
  if (has(0.3)) nodeAffinity[PREFERRED] = several(random, preference);
  spec.affinity = {
    nodeAffinity,
    podAffinity: podAffinity(random, 0.13 * rules, 0.25 * rules),
    podAntiAffinity: podAffinity(random, 0.15 * rules, 0.25 * rules),
  };
  spec.topologySpreadConstraints = random
    .some([HOSTNAME, ZONE], 0.2 * rules)
    .map((key) => spread(random, key));
  return spec;
}
