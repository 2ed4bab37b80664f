//! Place.

use crate::meter::measure;
use beamlab::engine;
use beamlab::labs::LabRun;
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Scenario, examples, generate};

fn solve(scenario: &Scenario, policy: &str) -> Box<dyn LabRun> {
    engine::solve(scenario.clone(), "place", Some(policy), None, |_| true).unwrap()
}

fn outcome(scenario: &Scenario, policy: &str) -> String {
    solve(scenario, policy).summary().headline
}

fn generated(nodes: f64, pods: f64, replicas: f64, chance: f64) -> Scenario {
    let given = [("machines", nodes), ("tasks", pods), ("replicas", replicas), ("strictness", chance)];
    generate::find("labelled").unwrap().scenario(&Scenario::default(), 1, &given).unwrap()
}

pub fn run() {
    let fifth = examples::place::EXPERIMENT_5.scenario();
    for policy in ["label-affinity", "kubernetes"] {
        measure(&format!("2,000 pods on 26 nodes, {policy}"), 9, || outcome(&fifth, policy));
    }
    // Without rules every node is a candidate for every pod, which is the most work.
    for (case, replicas, chance) in [
        ("3,000 apps with rules", 50.0, 0.3),
        ("3,000 apps without", 50.0, 0.0),
        ("an entry for each pod", 1.0, 0.3),
    ] {
        let large = generated(5_000.0, 150_000.0, replicas, chance);
        measure(&format!("150,000 pods on 5,000 nodes, {case}"), 1, || outcome(&large, "label-affinity"));
    }
    let middling = generated(1_500.0, 8_000.0, 40.0, 0.3);
    measure("8,000 pods on 1,500 nodes, kubernetes", 1, || outcome(&middling, "kubernetes"));
    let run = solve(&middling, "label-affinity");
    measure("a picture of 8,000 pods on 1,500 nodes", 9, || {
        format!("{} kB", serde_json::to_string(&run.picture(&Selection::default())).unwrap().len() / 1000)
    });
}
