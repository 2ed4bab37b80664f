//! The editor's changes keep a scenario whole.

use crate::support::{across, scenario, seeded};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Entry, Machine, Patch, RowId, Scenario, Task, parse_labels};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;
use std::collections::BTreeSet;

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

#[test]
fn a_binding_follows_a_renamed_machine_and_outlives_a_removed_one() {
    let mut scenario = pipeline();
    scenario.row_mut::<Task>(1).node = Some("m-2".into());
    scenario.rename_all::<Machine>(&[(0, "big".into())]);
    assert_eq!(scenario.tasks[1].node.as_deref(), Some("big-2"));
    scenario.remove::<Machine>(0);
    assert_eq!(scenario.tasks[1].node.as_deref(), Some("big-2"));
}

fn task_ids(scenario: &Scenario) -> Vec<RowId> {
    scenario.tasks.iter().map(|task| task.id()).collect()
}

#[test]
fn a_row_keeps_its_identity_through_edits_and_a_copy_gets_its_own() {
    let old = pipeline();
    let mut new = old.clone();
    new.rename_all::<Task>(&[(1, "last".into())]);
    new.duplicate::<Task>(0);
    new.tasks.push(Task { name: "clone".into(), ..Task::clone(&old.tasks[0]) }.into());
    let ids = task_ids(&new.validated_since(&old).unwrap());
    assert_eq!(task_ids(&old), [ids[0], ids[2]]);
    assert_eq!(BTreeSet::from_iter(ids).len(), 4);
}

#[test]
fn identities_are_neither_compared_nor_saved() {
    let [one, other] = [pipeline(), pipeline()];
    assert_ne!(task_ids(&one), task_ids(&other));
    assert_eq!(one, other);
    assert_eq!(one.to_json(), other.to_json());
}

#[test]
fn rows_read_from_edited_text_are_known_by_name_and_then_by_place() {
    let named =
        |names: [&str; 3]| scenario(json!({"version": 1, "tasks": names.map(|name| json!({"name": name}))}));
    let old = named(["a", "b", "c"]);
    let mut new = named(["new", "a", "renamed"]);
    new.inherit_identities(&old);
    assert_eq!(task_ids(&new)[1..], [old.tasks[0].id(), old.tasks[2].id()]);
    assert!(!task_ids(&old).contains(&new.tasks[0].id()));
}

#[test]
fn a_selection_stays_with_its_copy_or_is_let_go() {
    let old = pipeline();
    let selected = |machine: u32, new: &Scenario| {
        Selection { machine: Some(machine), ..Selection::default() }.carried(&old, new).machine
    };
    let mut more = old.clone();
    more.duplicate::<Machine>(0);
    assert_eq!([0, 1, 2].map(|machine| selected(machine, &more)), [Some(0), Some(1), Some(4)]);
    let mut fewer = old.clone();
    fewer.remove::<Machine>(0);
    assert_eq!([0, 1, 2].map(|machine| selected(machine, &fewer)), [None, None, Some(0)]);
    let mut smaller = old.clone();
    smaller.row_mut::<Machine>(0).count = 1;
    assert_eq!([0, 1, 2].map(|machine| selected(machine, &smaller)), [Some(0), None, Some(1)]);
}

#[test]
fn history_and_rules_on_names_follow_a_renaming() {
    let with = |machine: &str, task: &str| {
        scenario(json!({
            "version": 1,
            "machines": [{"name": machine}],
            "tasks": [{"name": task, "work": 1, "rules": [format!("metadata.name=in-x-{machine}"), "zone=eq-m"]}],
            "colocate": {"history": {task: {"phases": [{"kind": "io", "work": 1}]}}},
        }))
    };
    let mut renamed = with("m", "a");
    renamed.rename_all::<Machine>(&[(0, "big".into())]);
    renamed.rename_all::<Task>(&[(0, "first".into())]);
    assert_eq!(renamed, with("big", "first"));
}

#[test]
fn a_task_gets_its_count_back_when_it_stops_being_a_daemon() {
    let mut scenario = pipeline();
    scenario.row_mut::<Task>(1).count = 7;
    for (is_daemon, count) in [(true, 3), (false, 7)] {
        scenario.row_mut::<Task>(1).set_daemon(is_daemon);
        scenario = scenario.validated().unwrap();
        assert_eq!(scenario.tasks[1].count, count);
    }
}

#[test]
fn a_new_phase_shares_the_work() {
    let mut task = Task { work: Some(600.0), ..Task::default() };
    let kinds = ["cpu", "io"].map(String::from);
    task.add_phase(&kinds);
    task.add_phase(&kinds);
    let phases: Vec<_> = task.phases.iter().map(|phase| (phase.kind.as_str(), phase.work)).collect();
    assert_eq!(phases, [("cpu", 300.0), ("io", 150.0), ("cpu", 150.0)]);
    assert_eq!(task.total_work(), Some(600.0));
}

#[test]
fn typed_labels_are_split_at_commas_or_refused() {
    let read = |text| parse_labels(text).map(|labels| json!(labels)).map_err(|problem| problem.cause);
    for text in ["rack=a, tier=gold", " rack = a;tier = gold, "] {
        assert_eq!(read(text), Ok(json!({"rack": "a", "tier": "gold"})));
    }
    assert_eq!(read("price=0,15, spot="), Ok(json!({"price": "0,15", "spot": ""})));
    for (text, cause) in [
        ("rack=a tier=gold", "more than one equals sign"),
        ("rack, tier=gold", "needs an equals sign"),
        ("", "needs an equals sign"),
        ("rack=a, rack=b", "given twice"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}

fn many_tasks(count: usize) -> Scenario {
    let tasks: Vec<_> = (0..count).map(|n| json!({"name": format!("job-{n}"), "work": n})).collect();
    scenario(json!({"version": 1, "tasks": tasks}))
}

#[test]
fn the_patch_for_one_edit_does_not_grow_with_the_table() {
    // The number of shared rows takes two bytes for either.
    let [short, long] = [200, 5_000].map(|count| {
        let old = many_tasks(count);
        let mut new = old.clone();
        new.row_mut::<Task>(5).work = Some(1.5);
        Patch::between(&old, &new).bytes()
    });
    assert_eq!(short, long);
}

#[test]
fn the_estimate_of_a_scenarios_bytes_is_close() {
    let scenario = many_tasks(5_000);
    let ratio = scenario.estimated_bytes() as f64 / beamlab::base::json::compact(&scenario).len() as f64;
    assert!((0.95..1.05).contains(&ratio), "{ratio}");
}

/// These clash with each other, and with each other's copies.
const NAMES: [&str; 8] = ["a", "a-1", "a-2", "b", "m", "m-2", "n", ""];

fn edit(scenario: &mut Scenario, (kind, row, name, number): (u8, Index, &str, u32)) {
    let (machine, task) = (row.index(scenario.machines.len()), row.index(scenario.tasks.len()));
    match kind {
        0 => scenario.rename_all::<Task>(&[(task, name.into())]),
        1 => scenario.row_mut::<Task>(task).count = number,
        2 => scenario.row_mut::<Task>(task).work = Some(f64::from(number) - 1.0),
        3 => drop(scenario.row_mut::<Task>(task).times.insert(name.into(), 1.0)),
        4 => scenario.row_mut::<Task>(task).after = Vec::from_iter((number == 1).then(|| name.into())),
        5 => scenario.duplicate::<Task>(task),
        6 if scenario.tasks.len() > 1 => scenario.remove::<Task>(task),
        7 => scenario.row_mut::<Machine>(machine).count = number,
        8 => scenario.row_mut::<Machine>(machine).name = name.into(),
        9 => scenario.row_mut::<Task>(task).daemon ^= true,
        10 => scenario.row_mut::<Machine>(machine).speed = number.into(),
        _ => scenario.duplicate::<Machine>(machine),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn checking_and_sending_only_the_changes_equals_doing_so_for_the_whole(
        edits in prop::collection::vec((0..12u8, any::<Index>(), select(&NAMES[..]), select(&[0, 1, 2, 3, 999_999][..])), 1..25),
    ) {
        let mut page = pipeline();
        page.row_mut::<Task>(1).after.clear();
        let mut worker = across(&Patch::whole(&page)).unpacked();
        for change in edits {
            let mut changed = page.clone();
            edit(&mut changed, change);
            let checked = changed.clone().validated_since(&page);
            prop_assert_eq!(&checked, &changed.validated());
            if let Ok(valid) = checked {
                prop_assert_eq!(BTreeSet::from_iter(task_ids(&valid)).len(), valid.tasks.len());
                worker = across(&Patch::between(&page, &valid)).applied_to(&worker);
                prop_assert_eq!(worker.to_json(), valid.to_json());
                page = valid;
            }
        }
    }
}

#[test]
fn every_field_crosses_to_a_worker() {
    let every_field = Scenario::parse(include_str!("../fixtures/scenario-v1.json")).unwrap();
    for scenario in beamlab::scenario::examples::all().map(|example| example.scenario()).chain([every_field])
    {
        assert_eq!(across(&Patch::whole(&scenario)).unpacked(), scenario);
    }
}
