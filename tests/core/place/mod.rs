//! Place.

mod dissertation;
mod explanations;
mod over_time;
mod policies;
mod properties;
mod scores;
mod what_if;

use crate::support::{scenario, solve_in};
use beamlab::labs::place::PlacePicture;
use beamlab::labs::{LabPicture, LabRun};
use beamlab::scenario::Scenario;
use beamlab::scenario::link::Selection;
use serde_json::{Value, json};
use std::rc::Rc;

pub fn cluster(machines: Value, tasks: Value) -> Scenario {
    scenario(json!({"version": 1, "machines": machines, "tasks": tasks}))
}

pub fn result(policy: &str, scenario: &Scenario) -> Value {
    serde_json::from_str(&solve_in("place", policy, scenario.clone()).json()).unwrap()
}

/// The node of each run, in the order of placing.
pub fn nodes(policy: &str, scenario: &Scenario) -> Vec<String> {
    let result = result(policy, scenario);
    result["runs"].as_array().unwrap().iter().map(|run| run["machine"].as_str().unwrap().into()).collect()
}

pub fn shown(run: &dyn LabRun, task: Option<u32>, machine: Option<u32>) -> Rc<PlacePicture> {
    match run.picture(&Selection { task, machine, ..Selection::default() }).lab {
        LabPicture::Place(place) => place,
        _ => panic!("this is another lab"),
    }
}

/// The cell under a heading, for each node of a pod's table by name.
pub fn column(run: &dyn LabRun, pod: u32, title: &str) -> std::collections::BTreeMap<String, String> {
    let table = shown(run, Some(pod), None).explanation.as_ref().unwrap().table.clone();
    let index = table.columns.iter().position(|column| column.title == title).unwrap();
    table.rows.iter().map(|row| (row.cells[0].text.clone(), row.cells[index].text.clone())).collect()
}
