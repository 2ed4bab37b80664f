//! Every field of a row can be shown as text, and set from text.

use crate::reading::EVERY_FIELD;
use crate::support::scenario;
use beamlab::base::spelling::Mark;
use beamlab::scenario::{Entry, Machine, MachineField, Scenario, Task, TaskField, examples};
use serde_json::json;
use std::fmt::Debug;
use std::rc::Rc;

/// Values that have no short form, or one that would read back as something else.
fn awkward() -> Scenario {
    scenario(json!({
        "version": 1,
        "machines": [{"name": "m,n", "min_billing": 60, "labels": {"dn": "cn=a, ou=b", "v": "1.10"}, "outages": [{"from": 1e-9, "to": 1}]}],
        "tasks": [
            {"name": "[a], b", "times": {"m,n": 1}, "node": "m,n", "rules": [{"key": "os", "value": "ubuntu22.04"}]},
            {"name": "c", "after": ["[a], b"], "near": [{"pods": ["app=eq-web"]}], "apart": [{"by": "zone"}], "spread": [{"max_skew": 2}]},
            {"name": "d", "daemon": true, "estimate": 0.5, "recorded_wait": 0},
            {"name": "e", "inputs": {"[a], b": 5}, "autoscale": {"load": [[0, 1]]}},
        ],
    }))
}

fn assert_rebuilt_from_text<E: Entry + Default + PartialEq + Debug>(rows: &[Rc<E>]) {
    for row in rows {
        let mut rebuilt = E::default();
        for &field in E::FIELDS {
            rebuilt.set_text(field, &row.text(field), Mark::Comma).unwrap();
        }
        assert_eq!(rebuilt, **row);
    }
    for &field in E::FIELDS {
        assert!(rows.iter().any(|row| row.is_set(field)), "no row here has {field:?}");
    }
}

#[test]
fn a_row_can_be_rebuilt_from_the_texts_of_its_fields() {
    let examples = examples::all().map(|example| example.scenario());
    let dump = crate::kubernetes::load(crate::kubernetes::DUMP).scenario;
    let all: Vec<_> = examples.chain([Scenario::parse(EVERY_FIELD).unwrap(), awkward(), dump]).collect();
    assert_rebuilt_from_text(&Vec::from_iter(all.iter().flat_map(|scenario| scenario.machines.clone())));
    assert_rebuilt_from_text(&Vec::from_iter(all.iter().flat_map(|scenario| scenario.tasks.clone())));
}

fn retyped<E: Entry + Default>(field: E::Field, text: &str) -> Result<String, String> {
    let mut row = E::default();
    row.set_text(field, text, Mark::Point).map_err(|problem| problem.cause)?;
    Ok(row.text(field))
}

#[test]
fn text_may_have_units_and_spaces() {
    for (field, typed, shown) in [
        (MachineField::Memory, "512 MiB", "0.5"),
        (MachineField::Memory, " ", ""),
        (MachineField::Startup, "1:30:00", "5400"),
        (MachineField::Taints, "dedicated = gpu : NoSchedule", "dedicated=gpu:NoSchedule"),
        (MachineField::Labels, r#"{"v": 1.10}"#, "v=1.10"),
    ] {
        assert_eq!(retyped::<Machine>(field, typed).unwrap(), shown);
    }
    for (field, typed, shown) in [
        (TaskField::Times, "fast = 2 min", "fast=120"),
        (TaskField::Daemon, "TRUE", "true"),
        (TaskField::Phases, "io: 1 min, cpu:5", "io:60, cpu:5"),
        (
            TaskField::Tolerations,
            "dedicated = gpu : NoSchedule, * : NoExecute",
            "dedicated=gpu:NoSchedule, *:NoExecute",
        ),
    ] {
        assert_eq!(retyped::<Task>(field, typed).unwrap(), shown);
    }
}

#[test]
fn text_that_could_be_misread_is_refused() {
    for (field, typed, cause) in [
        (TaskField::Cores, "", "is empty"),
        (TaskField::Priority, "1.5", "not a whole number"),
        (TaskField::Needs, "gpu=1, gpu=2", "given twice"),
        (TaskField::Needs, "gpu=1 fpga=2", "not complete"),
        (TaskField::Tolerations, "a=b c=d", "not complete"),
        (TaskField::Tolerations, "a:NoSchedle", "not complete"),
        (TaskField::Stream, "gird", "not known"),
        (TaskField::Near, r#"[{"pod": []}]"#, "no field \"pod\""),
        (TaskField::After, r#"[], "work": 1"#, "no field \"work\""),
    ] {
        let refusal = retyped::<Task>(field, typed).unwrap_err();
        assert!(refusal.contains(cause), "{typed}: {refusal}");
    }
}

#[test]
fn a_cell_carries_its_change_to_what_depends_on_it() {
    let phases = json!([{"kind": "io", "work": 2}, {"kind": "cpu", "work": 3}]);
    let before = scenario(
        json!({"version": 1, "tasks": [{"name": "a", "phases": phases}, {"name": "b", "after": ["a"]}]}),
    );
    let mut after = before.clone();
    after.set_cell::<Task>(0, TaskField::Work, "5", Mark::Point).unwrap();
    assert_eq!(after, before, "the sum that Work shows is not stored");
    after.set_cell::<Task>(0, TaskField::Name, "first", Mark::Point).unwrap();
    assert_eq!(after.tasks[1].after, ["first"]);
    after.set_cell::<Task>(1, TaskField::Daemon, "true", Mark::Point).unwrap();
    assert!(after.set_cell::<Task>(1, TaskField::Count, "4", Mark::Point).is_err());
}

#[test]
fn awkward_rows_cross_to_a_worker() {
    let patch = crate::support::across(&beamlab::scenario::Patch::whole(&awkward()));
    assert_eq!(patch.unpacked(), awkward());
}
