//! The six policies of the textbooks, and what the timeline shows of renting.

mod naive;
mod properties;
mod published;
mod timeline;

use crate::support::solve_in;
use beamlab::scenario::{Scenario, examples};
use serde_json::Value;

fn example(name: &str) -> Scenario {
    examples::all().find(|example| example.name() == name).unwrap().scenario()
}

fn output(policy: &str, scenario: &Scenario) -> Value {
    serde_json::from_str(&solve_in("plan", policy, scenario.clone()).json()).unwrap()
}
