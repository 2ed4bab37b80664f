//! Every lab and policy, on scenarios that use every field together.

mod clocks;
mod generator;
mod take_down;

use crate::support::{scenario, solve_in};
use beamlab::labs::menu::{self, Item, MENU};
use beamlab::labs::{self, LabRun};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::{Room, Sharing, check, check_shared};
use generator::generate;
use serde_json::{Value, json};

fn report(run: &dyn LabRun) -> Value {
    serde_json::from_str(&run.json()).unwrap()
}

fn sharing(item: &Item) -> Sharing {
    let room = Room::Resources { default_slots: None };
    let strict = Sharing { room, eligibility: true, outages: true, precedence: true, durations: true };
    match item.lab {
        "place" => Sharing {
            room: Room::Resources { default_slots: Some(110) },
            eligibility: !["spread", "round-robin"].contains(&item.policy),
            precedence: false,
            ..strict
        },
        "queue" => Sharing { outages: false, ..strict },
        "colocate" => {
            Sharing { room: Room::Slots { default_slots: 2 }, outages: false, durations: false, ..strict }
        }
        "admit" => Sharing { room: Room::Pool, ..strict },
        other => panic!("say what {other} promises"),
    }
}

/// The checkers also see to it that each task ends once.
fn assert_feasible(item: &Item, scenario: &Scenario, run: &dyn LabRun) {
    let cluster = Cluster::new(scenario.clone());
    assert_eq!(run.failure(), None);
    let schedules = run.schedules();
    assert!(!schedules.is_empty(), "{} {}", item.lab, item.policy);
    for schedule in &schedules {
        let faults = match item.lab {
            "plan" => format!("{:?}", check(&cluster, schedule)),
            _ => format!("{:?}", check_shared(&cluster, schedule, sharing(item))),
        };
        assert_eq!(faults, "[]", "{} {} on {}", item.lab, item.policy, scenario.to_json());
    }
}

#[test]
fn no_policy_panics_or_loses_a_task() {
    const PLAN_STEPS: u64 = 400;
    for seed in 0..12 {
        let scenario = scenario(generate(seed));
        for item in MENU.iter().filter(|item| item.lab != "plan" || seed < 4) {
            let mut run = labs::start(scenario.clone(), Some(item.lab), Some(item.policy)).unwrap();
            loop {
                let status = run.status();
                let has_searched =
                    item.lab == "plan" && status.step >= PLAN_STEPS && !run.schedules().is_empty();
                let is_last = status.is_finished || has_searched;
                if is_last || (status.step < 100 && status.step % 12 == u64::from(seed)) {
                    let selection = Selection { task: Some(seed), ..Selection::default() };
                    assert!(!run.picture(&selection).sentence.is_empty());
                    assert!(!run.charts(&selection).is_empty());
                    assert!(report(&*run).is_object());
                }
                if is_last {
                    break;
                }
                run.step();
            }
            assert_feasible(item, &scenario, &*run);
        }
    }
}

#[test]
fn a_task_bound_to_a_missing_machine_does_not_share_the_fate_of_its_twin() {
    let free = json!({"name": "free", "work": 1});
    let bound = json!({"name": "bound", "work": 1, "node": "gone"});
    for tasks in [[&free, &bound], [&bound, &free]] {
        let scenario = scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": tasks}));
        for item in MENU.iter().filter(|item| !["plan", "admit"].contains(&item.lab)) {
            let report = report(&*solve_in(item.lab, item.policy, scenario.clone()));
            assert_eq!(report["runs"][0]["task"], "free");
            assert_eq!(report["unscheduled"][0]["task"], "bound");
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_generator_uses_every_field_of_the_schema() {
    fn unused(root: &Value, schema: &Value, values: &[&Value], path: &str) -> Vec<String> {
        if let Some(name) = schema["$ref"].as_str() {
            return unused(root, root.pointer(&name[1..]).unwrap(), values, path);
        }
        let mut missing = Vec::new();
        for (key, field) in schema["properties"].as_object().into_iter().flatten() {
            let inner: Vec<&Value> = values.iter().filter_map(|value| value.get(key)).collect();
            let path = format!("{path}.{key}");
            missing.extend(if inner.is_empty() { vec![path] } else { unused(root, field, &inner, &path) });
        }
        if schema["items"].is_object() {
            let items: Vec<&Value> = values.iter().filter_map(|value| value.as_array()).flatten().collect();
            missing.extend(unused(root, &schema["items"], &items, path));
        }
        if schema["additionalProperties"].is_object() {
            let entries: Vec<&Value> =
                values.iter().filter_map(|value| value.as_object()).flat_map(|map| map.values()).collect();
            missing.extend(unused(root, &schema["additionalProperties"], &entries, path));
        }
        // The conditions inside `any` have the fields of a rule.
        for choice in schema["anyOf"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|_| ![".any", ".pods", ".siblings"].iter().any(|end| path.ends_with(end)))
        {
            missing.extend(unused(root, choice, values, path));
        }
        missing
    }
    let schema = beamlab::scenario::schema::schema();
    let all: Vec<Value> = (0..12).map(generate).collect();
    assert_eq!(unused(&schema, &schema, &Vec::from_iter(&all), ""), [""; 0]);
}

/// A field counts as read if leaving it out changes the result of some scenario.
#[test]
fn each_lab_reads_a_field_or_says_that_it_ignores_it() {
    let all: Vec<Value> = (0..40).map(generate).collect();
    let mut fields = std::collections::BTreeSet::new();
    for table in ["machines", "tasks"] {
        let rows = all.iter().flat_map(|whole| whole[table].as_array().unwrap());
        fields.extend(rows.flat_map(|row| row.as_object().unwrap().keys()).map(|key| (table, key.as_str())));
    }
    for lab in menu::labs() {
        let policy = if lab.lab == "plan" { "heft" } else { lab.policy };
        let solved = |scenario: Scenario| {
            let mut report = report(&*solve_in(lab.lab, policy, scenario));
            let notes = report["notes"].take();
            (report, notes[0].as_str().unwrap_or_default().to_owned())
        };
        let results: Vec<_> = all.iter().map(|whole| solved(scenario(whole.clone()))).collect();
        for &(table, field) in fields.iter().filter(|(_, field)| *field != "name") {
            let word = match (table, field) {
                ("machines", "labels") => "machine labels",
                ("tasks", "labels") => "task labels",
                (_, "phases") => "kind",
                (_, "kubernetes") => "Kubernetes details",
                _ => field,
            };
            let names_it = |note: &str| {
                let list = note.split_once("ignores this scenario's ").map_or("", |parts| parts.1);
                list.trim_end_matches('.').replace(" and ", ", ").split(", ").any(|named| named == word)
            };
            let matters = |(whole, (result, _)): (&Value, &(Value, String))| {
                let mut without = whole.clone();
                for row in without[table].as_array_mut().unwrap() {
                    row.as_object_mut().unwrap().remove(field);
                }
                Scenario::parse(&without.to_string()).is_ok_and(|without| solved(without).0 != *result)
            };
            let is_named = results.iter().any(|(_, note)| names_it(note));
            // These change the number of a daemon's copies even where nothing else reads them.
            let only_counts = (field == "daemon" && lab.lab != "place")
                || (lab.lab == "admit" && ["rules", "labels", "taints", "tolerations"].contains(&field));
            assert!(
                is_named || (!only_counts && all.iter().zip(&results).any(matters)),
                "{} passes over {table}.{field}",
                lab.lab
            );
        }
    }
}
