//! Admit.

#[path = "../../tests/core/admit/mknap_file.rs"]
mod mknap_file;

use crate::meter::{measure, real_file};
use beamlab::base::units::percent;
use beamlab::import::{self, Options};
use beamlab::labs::{self, LabRun, Status};
use beamlab::scenario::{Scenario, generate};

const SEEDS: u32 = 5;

pub fn run() {
    mknap();
    large_rounds();
    log();
}

fn until(scenario: &Scenario, policy: &str, has_arrived: fn(Status) -> bool) -> Box<dyn LabRun> {
    let mut run = labs::start(scenario.clone(), Some("admit"), Some(policy)).unwrap();
    while !has_arrived(run.status()) {
        run.step();
    }
    run
}

fn first_round(scenario: &Scenario) -> String {
    let run = until(scenario, "knapsack", |status| status.is_milestone);
    let value: f64 = run.schedules()[0].runs.iter().map(|run| scenario.tasks[run.task.index()].value).sum();
    format!("value {value:.1}, {}", proof(&*run))
}

fn proof(run: &dyn LabRun) -> String {
    let metric = |key| run.metrics().into_iter().find(|metric| metric.key == key).unwrap().value.unwrap();
    match metric("rounds_over_budget") {
        0.0 => "proven".into(),
        rounds => format!("{rounds} out of budget, gap {}", percent(metric("largest_gap"))),
    }
}

/// The target is a proof within 100 ms.
fn mknap() {
    let Some(path) = real_file("mknap/mknap1.txt") else { return };
    for (scenario, optimum) in mknap_file::problems(&std::fs::read_to_string(path).unwrap()) {
        measure(&format!("admit: mknap1, {} items, optimum {optimum}", scenario.tasks.len()), 5, || {
            first_round(&scenario)
        });
    }
}

/// The target is a gap of at most 1% within 200 ms.
fn large_rounds() {
    let generator = generate::find("two-streams").unwrap();
    for demand in [0.3, 0.5] {
        for units in [1.0, 4.0, 10.0, 40.0] {
            for seed in 1..=SEEDS {
                let given = [("tasks", 355.0), ("machines", units), ("demand", demand)];
                let scenario = generator.scenario(&Scenario::default(), seed, &given).unwrap();
                let case = format!("admit: 355 jobs, 20 resources x {units}, demand {demand}, seed {seed}");
                measure(&case, 3, || first_round(&scenario));
            }
        }
    }
}

fn log() {
    let name = "KTH-SP2-1996-2.1-cln.swf.gz";
    let Some(path) = real_file(&format!("swf/{name}")) else { return };
    let options = Options { own_machines: true, ..Options::default() };
    let scenario = import::load(name, &std::fs::read(path).unwrap(), &options).unwrap().scenario;
    for policy in ["two-stream", "knapsack", "fcfs"] {
        measure(&format!("admit: the whole KTH log, {policy}"), 1, || {
            let run = until(&scenario, policy, |status| status.is_finished);
            format!("{} runs, {}", run.schedules()[0].runs.len(), proof(&*run))
        });
    }
}
