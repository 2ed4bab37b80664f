//! The kubernetes policy against frozen verdicts of kube-scheduler 1.34.3, which `benches/kube-scheduler` took.

use super::load;
use crate::place::result;
use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const PLUGINS: [&str; 7] = [
    "NodeResourcesFit",
    "NodeResourcesBalancedAllocation",
    "NodeAffinity",
    "TaintToleration",
    "InterPodAffinity",
    "PodTopologySpread",
    "ImageLocality",
];

#[derive(Deserialize)]
struct Verdict {
    case: String,
    items: Vec<Value>,
    pod: String,
    node: Option<String>,
    #[serde(default)]
    feasible: Vec<String>,
    /// A plugin that had nothing to say is left out, and with one feasible node all are.
    #[serde(default)]
    scores: BTreeMap<String, BTreeMap<String, f64>>,
    #[serde(default)]
    preempts: bool,
    /// Where they could be seen, which one that was already being deleted cannot.
    victims: Option<BTreeSet<String>>,
}

fn verdicts(lines: &str) -> Vec<Verdict> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assert_agrees(Verdict { case, items, pod, node, feasible, scores, preempts, victims }: &Verdict) {
    let mut scenario =
        load(&json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()).scenario;
    scenario.place.explained = Some(pod.clone());
    let ours = &result("kubernetes", &scenario)["explanation"];
    let our_victims: Vec<String> = serde_json::from_value(ours["victims"].clone()).unwrap();
    assert_eq!(!our_victims.is_empty(), *preempts, "{case}");
    assert_eq!(ours["feasible"], json!(feasible), "{case}");
    for (node, theirs) in scores {
        for plugin in PLUGINS {
            let expected = theirs.get(plugin).copied().unwrap_or(0.0);
            assert_eq!(ours["scores"][node][plugin].as_f64(), Some(expected), "{case}: {plugin} on {node}");
        }
    }
    // It draws lots among equal totals, where we take the first.
    let total = |node: &String| scores.get(node).map(|parts| parts.values().sum::<f64>());
    let first_tied =
        node.as_ref().map(|won| feasible.iter().find(|node| total(node) == total(won)).unwrap_or(won));
    assert_eq!(ours["machine"], json!(first_tied), "{case}");
    if let Some(victims) = victims {
        let stays =
            |name: &String| scenario.tasks.iter().any(|task| task.name == *name && !task.is_terminating());
        assert_eq!(&BTreeSet::from_iter(our_victims.into_iter().filter(stays)), victims, "{case}");
    }
}

#[test]
fn it_agrees_on_a_case_for_each_feature() {
    let mut all = verdicts(include_str!("../../fixtures/kube-scheduler/cases.jsonl"));
    // The scheduler ran without the controller that taints a node that is not ready.
    let unready = all.iter_mut().find(|verdict| verdict.case == "notready-untainted").unwrap();
    unready.node = None;
    unready.feasible.clear();
    assert_eq!(all.len(), 40);
    all.iter().for_each(assert_agrees);
}

#[test]
fn it_agrees_on_seeded_clusters_that_mix_them() {
    let packed = include_bytes!("../../fixtures/kube-scheduler/sample.jsonl.gz");
    let all = verdicts(&std::io::read_to_string(GzDecoder::new(&packed[..])).unwrap());
    assert!(all.len() > 150 && all.iter().filter(|verdict| verdict.victims.is_some()).count() >= 10);
    all.iter().for_each(assert_agrees);
}
