//! Queue.

mod by_hand;
mod choices;
mod line;
mod pictures;
mod properties;
mod real_files;
mod reference;

use crate::support::{scenario, solve_in};
use beamlab::labs::queue::QueuePicture;
use beamlab::labs::{self, LabPicture, LabRun, Picture};
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::{Room, Sharing, check_shared};
use serde_json::{Value, json};

const POLICIES: [&str; 8] =
    ["qts", "qts-static", "round-robin", "min-min", "max-min", "mct", "edf", "qts-slack"];

fn of(machines: Value, tasks: Value) -> Scenario {
    scenario(json!({"version": 1, "machines": machines, "tasks": tasks}))
}

fn with_backfill(mut scenario: Scenario) -> Scenario {
    scenario.queue.backfill = true;
    scenario
}

fn begin(policy: &str, scenario: &Scenario) -> Box<dyn LabRun> {
    labs::start(scenario.clone(), Some("queue"), Some(policy)).unwrap()
}

/// A finished run that has passed the checker.
fn checked(policy: &str, scenario: &Scenario) -> Box<dyn LabRun> {
    let run = solve_in("queue", policy, scenario.clone());
    let room = Room::Resources { default_slots: None };
    let sharing = Sharing { room, eligibility: true, outages: false, precedence: true, durations: true };
    assert_eq!(check_shared(&Cluster::new(scenario.clone()), &run.schedules()[0], sharing), [], "{policy}");
    run
}

fn result(policy: &str, scenario: &Scenario) -> Value {
    serde_json::from_str(&checked(policy, scenario).json()).unwrap()
}

/// `a m 0-4`, for each task in the scenario's order.
fn runs(policy: &str, scenario: &Scenario) -> Vec<String> {
    let written = |run: &Value| {
        let (text, number) = (|key| run[key].as_str().unwrap(), |key| run[key].as_f64().unwrap());
        format!("{} {} {}-{}", text("task"), text("machine"), number("start"), number("finish"))
    };
    result(policy, scenario)["runs"].as_array().unwrap().iter().map(written).collect()
}

fn own(picture: &Picture) -> &QueuePicture {
    let LabPicture::Queue(own) = &picture.lab else { panic!("this is another lab") };
    own
}
