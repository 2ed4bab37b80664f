//! Place.

use crate::meter::{measure, wants};
use beamlab::base::random::Random;
use beamlab::engine;
use beamlab::labs::LabRun;
use beamlab::scenario::link::Selection;
use beamlab::scenario::settings::place::WhatIf;
use beamlab::scenario::{Machine, Scenario, Task, examples, generate};

use std::cell::LazyCell;
use std::rc::Rc;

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

/// 5,000 nodes with 149,000 small pods, and 1,000 large ones of several sizes that no node has room for.
fn overfull() -> Scenario {
    let mut scenario = generated(5_000.0, 149_000.0, 50.0, 0.0);
    let large = |number: u32| {
        let cores = f64::from(12 + number % 4);
        Rc::new(Task { name: format!("large{number}"), count: 50, cores, memory: 8.0, ..Task::default() })
    };
    scenario.tasks.extend((0..20).map(large));
    scenario
}

/// The same as kubectl would list it: an entry for each pod, running where a plain run put it.
fn dump_of(scenario: &Scenario) -> Scenario {
    let cluster = beamlab::scenario::Cluster::new(scenario.clone());
    let mut nodes = vec![None; cluster.tasks().len()];
    for run in &solve(scenario, "label-affinity").schedules()[0].runs {
        nodes[run.task.index()] = Some(cluster.machine_name(run.machine));
    }
    let pod = |(pod, node)| {
        let mut task = Task { name: cluster.task_name(pod), count: 1, node, ..cluster.task(pod).clone() };
        let app = &cluster.task(pod).name;
        task.labels.insert("app".into(), app.clone());
        let facts = task.kubernetes.get_or_insert_default();
        facts.running = true;
        facts.owner = format!("ReplicaSet/{app}-1");
        Rc::new(task)
    };
    Scenario { tasks: cluster.tasks().zip(nodes).map(pod).collect(), ..scenario.clone() }
}

fn questions() {
    let unplaced = LazyCell::new(overfull);
    let dump = LazyCell::new(|| dump_of(&unplaced));
    let cases: [(_, &dyn Fn() -> Scenario, _); 2] =
        [("to place", &|| unplaced.clone(), "label-affinity"), ("in a dump", &|| dump.clone(), "kubernetes")];
    for (kind, scenario, policy) in cases {
        for flag in ["plain", "--drain", "--fit", "--grow"] {
            let case = format!("150,000 pods {kind}, {flag}");
            if !wants(&case) {
                continue;
            }
            let mut asked = scenario();
            let large = asked.machines.iter().find(|machine| machine.cores == 16.0).unwrap().name.clone();
            asked.place.what_if = match flag {
                "--drain" => Some(WhatIf::Drain(vec![large])),
                "--fit" => Some(WhatIf::Fit("app1".into())),
                "--grow" => Some(WhatIf::Grow(large)),
                _ => None,
            };
            measure(&case, 3, || {
                let summary = solve(&asked, policy).summary();
                if flag == "plain" { summary.headline } else { summary.footnotes.last().unwrap().clone() }
            });
        }
    }
}

/// Jobs whose requests all differ, on 8 nodes.
fn waiting(pods: usize) -> Scenario {
    let mut random = Random::new(1, 0);
    let job = |number| {
        let [cores, memory, work] = [4.0, 16.0, 100.0].map(|most| most * (0.05 + 0.95 * random.uniform()));
        Rc::new(Task { name: format!("job{number}"), cores, memory, work: Some(work), ..Task::default() })
    };
    let nodes = Machine { name: "n".into(), count: 8, cores: 8.0, memory: Some(32.0), ..Machine::default() };
    Scenario { machines: vec![Rc::new(nodes)], tasks: (0..pods).map(job).collect(), ..Scenario::default() }
}

pub fn run() {
    for pods in [2_000, 20_000, 200_000] {
        let scenario = waiting(pods);
        measure(&format!("{pods} pods that wait for room, all different"), 5, || {
            outcome(&scenario, "label-affinity")
        });
    }
    questions();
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
