//! A script in Plan, Place, Queue and Colocate.

use super::{order, scoring, scripted};
use crate::support::{points, scenario, solve_in};
use beamlab::labs::{LabRun, menu};
use beamlab::scenario::{ChildOrder, Scenario, examples, generate, link};
use beamlab::script::templates;
use serde_json::json;

fn template(lab: &str, index: usize) -> &'static str {
    templates::of(lab).nth(index).unwrap().source
}

/// Each task's machine and start.
fn placements(run: &dyn LabRun) -> Vec<(u32, u32, f64)> {
    let mut runs: Vec<_> =
        run.schedules()[0].runs.iter().map(|run| (run.task.0, run.machine.0, run.start)).collect();
    runs.sort_by_key(|run| run.0);
    runs
}

fn generated(lab: &str, seed: u32) -> Scenario {
    generate::for_lab(lab).next().unwrap().scenario(&Default::default(), seed, &[]).unwrap()
}

#[test]
fn plans_templates_are_min_min_and_lpt() {
    for scenario in (1..8).map(|seed| generated("plan", seed)).chain([examples::CLOUD_13.scenario()]) {
        for (index, policy) in ["min-min", "lpt"].into_iter().enumerate() {
            let script = scripted("plan", scenario.clone(), template("plan", index)).unwrap();
            assert_eq!(
                placements(&*script),
                placements(&*solve_in("plan", policy, scenario.clone())),
                "{policy}"
            );
        }
    }
}

#[test]
fn the_manuals_second_rule_beats_min_min() {
    let makespan = |index| {
        points(&*scripted("plan", examples::CLOUD_13.scenario(), template("plan", index)).unwrap())[0].0
    };
    assert!(makespan(1) < makespan(0), "{} and {}", makespan(1), makespan(0));
}

#[test]
fn queues_template_is_sjf_on_one_core() {
    for seed in 0..20 {
        let task = |index: u32| json!({"name": format!("t{index}"), "work": 1 + (seed + 3 * index) % 4, "arrival": (seed * index + 5) % 7});
        let tasks: Vec<_> = (0..7).map(task).collect();
        let scenario = scenario(json!({"version": 1, "machines": [{"name": "cpu"}], "tasks": tasks}));
        let script = scripted("queue", scenario.clone(), template("queue", 0)).unwrap();
        assert_eq!(script.schedules(), solve_in("queue", "sjf", scenario).schedules());
    }
}

#[test]
fn a_score_of_0_is_colocates_fcfs() {
    for seed in 1..4 {
        let script = scripted("colocate", generated("colocate", seed), &scoring("return 0")).unwrap();
        assert_eq!(
            placements(&*script),
            placements(&*solve_in("colocate", "fcfs", generated("colocate", seed)))
        );
    }
}

#[test]
fn every_template_runs_on_its_labs_generator() {
    for lab in menu::labs().map(|item| item.lab) {
        assert_ne!(templates::of(lab).count(), 0);
        for template in templates::of(lab) {
            let run = scripted(lab, generated(lab, 1), template.source).unwrap();
            assert!(!run.schedules()[0].runs.is_empty(), "{}", template.source);
        }
    }
}

fn two_slots(tasks: serde_json::Value) -> Scenario {
    scenario(json!({"version": 1, "machines": [{"name": "m", "cores": 2, "slots": 2}], "tasks": tasks}))
}

#[test]
fn none_makes_a_task_wait_for_the_next_event() {
    let tasks = json!([{"name": "a", "work": 10}, {"name": "b", "work": 10}]);
    for lab in ["place", "queue", "colocate", "admit"] {
        let run =
            scripted(lab, two_slots(tasks.clone()), &scoring("return None if machine.tasks else 0")).unwrap();
        let starts: Vec<f64> = placements(&*run).into_iter().map(|(.., start)| start).collect();
        assert_eq!(starts, [0.0, 10.0], "{lab}");
    }
}

#[test]
fn a_task_that_is_never_scored_is_unscheduled_with_that_reason() {
    let tasks =
        json!([{"name": "a", "work": 5}, {"name": "b", "work": 5}, {"name": "c", "work": 5, "arrival": 9}]);
    for lab in menu::labs().map(|item| item.lab) {
        for (refused, left) in [("task.name == 'b'", 1), ("True", 3)] {
            let run = scripted(
                lab,
                two_slots(tasks.clone()),
                &scoring(&format!("return None if {refused} else 0")),
            )
            .unwrap();
            let unscheduled = run.picture(&Default::default()).unscheduled;
            assert_eq!(unscheduled.total, left, "{lab}");
            assert!(
                unscheduled.first.iter().all(|(_, reason)| reason == "the script gave it no score but None"),
                "{lab}"
            );
            assert_eq!(run.json().matches("no score but None").count(), left, "{lab}");
        }
    }
}

#[test]
fn colocate_tells_the_slowdown_of_the_matrix() {
    let mut hosts =
        two_slots(json!([{"name": "a", "work": 10, "kind": "io"}, {"name": "b", "work": 6, "kind": "io"}]));
    hosts.colocate = scenario(
        json!({"version": 1, "machines": [], "tasks": [], "colocate": {"matrix": {"io": {"io": 0.25}}}}),
    )
    .colocate;
    let body = "seen = (slowdown(task, machine), duration(task, machine), finish(task, machine))\n\
                assert seen == {'a': (1, 10, 10), 'b': (4, 6, 24)}[task.name], seen\n\
                return 0";
    assert_eq!(order(&*scripted("colocate", hosts, &scoring(body)).unwrap()), "ab");
}

#[test]
fn a_script_orders_the_tree_and_leaves_the_front_whole() {
    let mut tiny = examples::FIRST_VISIT.scenario();
    let whole = points(&*solve_in("plan", "staged", tiny.clone()));
    tiny.plan.order = ChildOrder::Script;
    tiny.plan.script = scoring("return None if machine.name == 'small' else -machine.speed");
    let greedy = beamlab::engine::solve(tiny.clone(), "plan", Some("staged"), Some(4), |_| true).unwrap();
    // All 7,920 units on the machine of speed 4.
    assert_eq!(points(&*greedy)[0].0, 1980.0);
    let found = points(&*solve_in("plan", "staged", tiny));
    assert_eq!(found.len(), whole.len());
    assert!(found.iter().zip(whole).all(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs() < 1e-9));
}

#[test]
fn the_frozen_link_holds_a_script_for_each_lab() {
    let scenario = link::decode_scenario(include_str!("../../fixtures/link-v1-script.txt")).unwrap();
    assert_eq!(scenario.plan.order, ChildOrder::Script);
    assert!(menu::labs().all(|item| scenario.script(item.lab) == scoring("return task.work")));
    assert_eq!(order(&*solve_in("queue", "script", scenario)), "bca");
}
