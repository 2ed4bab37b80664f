//! Colocate: tasks of about ten minutes and up to three phases, with the monitor on.

use crate::meter;
use beamlab::engine;
use beamlab::labs::menu;
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Scenario, generate};

fn generated(tasks: f64, hosts: f64, gap: f64) -> Scenario {
    let given = [("tasks", tasks), ("machines", hosts), ("gap", gap)];
    generate::find("phased").unwrap().scenario(&Scenario::default(), 1, &given).unwrap()
}

fn measure(case: &str, repeats: usize, scenario: &Scenario, policy: &str) {
    meter::measure(&format!("colocate {policy}, {case}"), repeats, || {
        let run = engine::solve(scenario.clone(), "colocate", Some(policy), None, |_| true).unwrap();
        let figures =
            run.metrics().into_iter().filter(|metric| ["makespan", "migrations"].contains(&&*metric.key));
        let figures: Vec<String> =
            figures.map(|metric| format!("{} {}", metric.key, metric.written(""))).collect();
        format!("{} steps, {}", run.status().step, figures.join(", "))
    });
}

pub fn run() {
    let at_once = generated(10_000.0, 100.0, 0.0);
    for item in menu::policies("colocate") {
        measure("10,000 tasks at once on 100 hosts", 3, &at_once, item.policy);
    }
    let (spaced, large) = (generated(10_000.0, 100.0, 4.0), generated(100_000.0, 1_000.0, 0.0));
    for policy in ["informed", "reactive"] {
        measure("10,000 tasks 4 s apart on 100 hosts", 3, &spaced, policy);
        measure("100,000 tasks at once on 1,000 hosts", 1, &large, policy);
    }
    let run = engine::solve(at_once, "colocate", Some("reactive"), None, |_| true).unwrap();
    meter::measure("colocate picture of 10,000 finished tasks", 5, || {
        format!("{} kB", serde_json::to_string(&run.picture(&Selection::default())).unwrap().len() / 1000)
    });
}
