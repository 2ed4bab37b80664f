//! Public dumps and manifests, against figures that were counted by other means.

use super::GIB;
use crate::place::result;
use crate::support::real_file;
use beamlab::import::{self, Imported, Options};
use beamlab::scenario::examples::place::EXPERIMENT_3;
use beamlab::scenario::{Scenario, Task};

fn open(path: &str) -> Option<Result<Imported, String>> {
    let bytes = std::fs::read(real_file(&format!("k8s/{path}"))?).unwrap();
    Some(import::load(path, &bytes, &Options::default()).map_err(|problems| problems.to_string()))
}

fn together(paths: [&str; 2]) -> Option<Scenario> {
    let mut first = open(paths[0])?.unwrap();
    first.add(open(paths[1])?.unwrap());
    Some(first.scenario.validated().unwrap())
}

#[test]
fn node_dumps_have_their_allocatable_totals() {
    for (path, expected) in [
        ("k8rs-kind-4nodes.json", [4.0, 48.0, 99_440_295_936.0, 440.0, 0.0]),
        ("troubleshoot-7nodes.json", [7.0, 24.0, 90_034_573_312.0, 770.0, 1.0]),
        ("nri-minikube-1.35.yaml", [1.0, 14.0, 8_216_887_296.0, 110.0, 0.0]),
    ] {
        let Some(imported) = open(&format!("nodes/{path}")) else { return };
        let totals = imported.unwrap().scenario.machines.iter().fold([0.0; 5], |sum, node| {
            let gpus = node.resources.get("nvidia.com/gpu").copied().unwrap_or(0.0);
            let own = [1.0, node.cores, node.memory.unwrap() * GIB, node.slots.unwrap().into(), gpus];
            std::array::from_fn(|index| sum[index] + own[index])
        });
        assert_eq!(totals, expected, "{path}");
    }
}

#[test]
fn workloads_have_their_pods_millicores_and_bytes() {
    for (path, expected) in [
        ("apps/online-boutique.yaml", (12, 1570, 1_434_451_968)),
        ("apps/calico.yaml", (1, 0, 0)),
        ("live/k8rs-healthy-sidecar.json", (1, 20, 33_554_432)),
        ("live/k8rs-overhead.json", (1, 350, 192_937_984)),
        ("live/k8rs-healthy-podlevel.json", (1, 100, 67_108_864)),
        ("live/k8rs-kube-system-pods.json", (14, 1250, 461_373_440)),
        ("docs-examples/pod-with-node-affinity.yaml", (1, 0, 0)),
        ("docs-examples/zookeeper.yaml", (3, 1500, 3_221_225_472)),
        ("docs-examples/flow-style-spread-two-constraints.yaml", (1, 0, 0)),
        ("label-affinity/01-app-a.yaml", (0, 0, 0)),
        ("label-affinity/03-nginx-e.yaml", (0, 0, 0)),
    ] {
        let Some(imported) = open(path) else { return };
        let Imported { scenario, notes, .. } = imported.unwrap();
        let total = |of: fn(&Task) -> f64| {
            scenario.tasks.iter().map(|task| f64::from(task.count) * of(task)).sum::<f64>().round() as u64
        };
        assert_eq!(
            (total(|_| 1.0), total(|task| 1000.0 * task.cores), total(|task| GIB * task.memory)),
            expected,
            "{path}"
        );
        assert!(!notes.concat().contains("Not known"), "{notes:?}");
    }
}

#[test]
fn the_malformed_affinity_is_refused_at_its_line() {
    let Some(refusal) = open("docs-examples/malformed-node-affinity.yaml") else { return };
    let refusal = refusal.unwrap_err();
    assert!(
        refusal.contains("line 8, spec.affinity.nodeAffinity.required")
            && refusal.contains("nodeSelectorTerms"),
        "{refusal}"
    );
}

#[test]
fn the_dissertations_manifests_give_its_rules_and_its_result() {
    let Some((a, e)) = open("label-affinity/01-app-a.yaml").zip(open("label-affinity/03-nginx-e.yaml"))
    else {
        return;
    };
    let (a, e) = (a.unwrap(), e.unwrap());
    let one = |task: &Task| (task.cores, task.memory * GIB, task.rules.len());
    assert_eq!(
        [one(&a.scenario.tasks[0]), one(&e.scenario.tasks[0])],
        [(0.025, 16_777_216.0, 4), (0.2, 134_217_728.0, 3)]
    );
    assert!(a.notes.concat().contains("replicas: 0"));
    let mut scenario = Scenario { tasks: e.scenario.tasks, ..EXPERIMENT_3.scenario() };
    scenario.row_mut::<Task>(0).count = 3;
    assert_eq!(
        crate::place::nodes("label-affinity", &scenario),
        ["gcp-worker-01", "gcp-worker-02", "gcp-worker-03"]
    );
}

#[test]
fn nodes_and_pods_come_together_in_either_order() {
    let kind = "nodes/k8rs-kind-4nodes.json";
    // All four nodes are tainted. Calico's DaemonSet tolerates every taint, and Online Boutique none.
    for (pods, placed, pending) in [
        ("live/k8rs-kube-system-pods.json", 14, 0),
        ("apps/calico.yaml", 4, 1),
        ("apps/online-boutique.yaml", 0, 12),
    ] {
        for order in [[kind, pods], [pods, kind]] {
            let Some(scenario) = together(order) else { return };
            let metrics = &result("kubernetes", &scenario)["metrics"];
            assert_eq!(
                (&metrics["placed"], &metrics["pending"]),
                (&placed.into(), &pending.into()),
                "{order:?}"
            );
            assert!(
                scenario
                    .tasks
                    .iter()
                    .filter(|task| task.daemon)
                    .all(|task| (task.cores, task.count) == (0.25, 4))
            );
        }
    }
}
