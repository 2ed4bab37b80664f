//! The fields for renting machines, as a scenario holds them.

use crate::support::scenario;
use beamlab::scenario::{Cluster, Patch, Precedence, Scenario, Task};
use serde_json::{Value, json};

/// Frozen: it stands for the files that users have saved.
const RENT: &str = include_str!("../fixtures/scenario-v1-rent.json");

fn written(scenario: &Scenario) -> Value {
    serde_json::from_str(&scenario.to_json()).unwrap()
}

#[test]
fn a_file_with_the_fields_for_renting_opens_whole() {
    let opened = Scenario::parse(RENT).unwrap();
    assert_eq!(written(&opened), serde_json::from_str::<Value>(RENT).unwrap());
    assert_eq!(Patch::whole(&opened).unpacked(), opened);
    assert!(opened.has_real_billing());
}

#[test]
fn inputs_imply_after_and_a_copy_may_have_its_own_size() {
    let precedence = Precedence::new(&Cluster::new(Scenario::parse(RENT).unwrap()));
    assert_eq!(Vec::from_iter(precedence.predecessors(1).map(|task| task.0)), [0, 1, 2]);
    let sizes = Vec::from_iter(precedence.inputs(1).map(|(task, size)| (task.0, size)));
    assert_eq!(sizes, [(0, 300.0), (1, 50.0), (2, 300.0)]);
}

#[test]
fn inputs_follow_renaming_and_removal() {
    let mut edited = Scenario::parse(RENT).unwrap();
    edited.rename_all::<Task>(&[(0, "map".into())]);
    assert_eq!(written(&edited)["tasks"][1]["inputs"], json!({"map": 300, "map-2": 50}));
    let mut unlinked = edited.clone();
    unlinked.set_wait((0, 1), false);
    assert!(!unlinked.tasks[1].waits());
    edited.remove::<Task>(0);
    assert!(!edited.validated().unwrap().tasks[0].waits());
}

#[test]
fn bad_inputs_are_refused_at_their_place() {
    for (inputs, place) in [
        (json!({"nobody": 1}), "tasks[0].inputs.nobody"),
        (json!({"b": -1}), "tasks[0].inputs.b"),
        (json!({"c": 1}), "tasks[0].inputs"),
    ] {
        let tasks = json!([{"name": "a", "inputs": inputs}, {"name": "b"}, {"name": "c", "after": ["a"]}]);
        let problems = Scenario::parse(&json!({"version": 1, "tasks": tasks}).to_string()).unwrap_err();
        assert_eq!(problems.listed()[0].place, place);
    }
}

#[test]
fn real_billing_keeps_a_minimum_that_is_set() {
    let mut real =
        scenario(json!({"version": 1, "machines": [{"name": "a"}, {"name": "b", "min_billing": 600}]}));
    assert!(!real.has_real_billing());
    real.use_real_billing();
    assert!(real.has_real_billing());
    assert_eq!(Vec::from_iter(real.machines.iter().map(|machine| machine.min_billing)), [60.0, 600.0]);
}
