//! The editor's changes keep a scenario whole.

use crate::support::scenario;
use beamlab::scenario::{Machine, Scenario, Task};
use serde_json::json;

fn pipeline() -> Scenario {
    scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "count": 2, "cores": 4, "price": 2, "memory": 16}, {"name": "n"}],
        "tasks": [{"name": "a", "times": {"m-2": 5, "n": 6}}, {"name": "b", "work": 1, "after": ["a"]}],
    }))
}

#[test]
fn references_follow_a_renamed_row_and_its_copies() {
    let mut scenario = pipeline();
    scenario.rename_all::<Machine>(&[(0, "big".into())]);
    scenario.rename_all::<Task>(&[(0, "first".into())]);
    assert_eq!(scenario.tasks[0].times.keys().collect::<Vec<_>>(), ["big-2", "n"]);
    assert_eq!(scenario.tasks[1].after, ["first"]);
}

#[test]
fn references_go_with_a_removed_row() {
    let mut scenario = pipeline();
    scenario.remove::<Machine>(0);
    assert_eq!(scenario.tasks[0].times.keys().collect::<Vec<_>>(), ["n"]);
    scenario.remove::<Task>(0);
    assert!(scenario.tasks[0].after.is_empty());
}

#[test]
fn new_rows_get_names_that_clash_with_no_row_and_no_copy() {
    let mut scenario = pipeline();
    scenario.duplicate::<Machine>(0);
    scenario.duplicate::<Machine>(0);
    scenario.add(Machine { name: "m-2".into(), ..Machine::default() });
    let names: Vec<&str> = scenario.machines.iter().map(|machine| machine.name.as_str()).collect();
    assert_eq!(names, ["m", "m 3", "m 2", "n", "m-2 2"]);
    assert!(scenario.validated().is_ok());
}

#[test]
fn splitting_by_core_keeps_the_totals() {
    let mut machine = Machine::clone(&pipeline().machines[0]);
    machine.split_by_core();
    assert_eq!((machine.count, machine.cores, machine.price, machine.memory), (8, 1.0, 0.5, Some(4.0)));
}
