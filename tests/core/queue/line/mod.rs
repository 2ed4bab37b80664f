//! The policies with one shared line.

mod by_hand;
mod pictures;
mod properties;
mod reference;

use crate::support::scenario;
use beamlab::labs::LabRun;
use beamlab::scenario::Scenario;
use serde_json::{Value, json};

const POLICIES: [&str; 9] =
    ["fcfs", "sjf", "srtf", "priority", "time-slice", "mlfq", "easy", "conservative", "drf"];

fn with(machines: Value, tasks: Value, settings: Value) -> Scenario {
    scenario(json!({"version": 1, "machines": machines, "tasks": tasks, "queue": settings}))
}

/// Tasks named a, b and so on, as arrival and run time.
fn on_one_core(tasks: &[(u32, u32)], settings: Value) -> Scenario {
    let task = |(&(arrival, work), name): (&(u32, u32), char)| json!({"name": name, "arrival": arrival, "work": work});
    with(json!([{"name": "m"}]), tasks.iter().zip('a'..).map(task).collect(), settings)
}

fn metric(run: &dyn LabRun, key: &str) -> f64 {
    run.metrics().iter().find(|metric| metric.key == key).unwrap().value.unwrap()
}
