//! Published figures, and cases worked out on paper.

use crate::support::{points, result, scenario, solve, solve_in};
use beamlab::engine;
use beamlab::scenario::examples::{self, CLOUD_13, CLOUD_46, FIRST_VISIT, LABELS, LOST_POINT};
use beamlab::scenario::{Cluster, PlanSettings, Pruning, Scenario};
use beamlab::schedule::check;
use serde_json::json;
use std::rc::Rc;

fn first_tasks(count: usize, machines: Scenario) -> Scenario {
    Scenario { tasks: CLOUD_46.scenario().tasks[..count].to_vec(), ..machines }
}

fn front_sizes(policy: &str, counts: &[usize], machines: Scenario) -> Vec<usize> {
    let size = |&count| {
        let scenario = first_tasks(count, machines.clone());
        let (schedules, cluster) =
            (solve_in("plan", policy, scenario.clone()).schedules(), Cluster::new(scenario));
        assert!(schedules.iter().all(|schedule| check(&cluster, schedule).is_empty()));
        schedules.len()
    };
    counts.iter().map(size).collect()
}

#[test]
fn the_known_front_sizes_hold_on_13_machines() {
    assert_eq!(front_sizes("staged", &[4, 5, 6, 7], CLOUD_13.scenario()), [10, 23, 45, 87]);
}

#[test]
fn the_known_front_sizes_hold_on_46_machines() {
    let mut scenario = CLOUD_46.scenario();
    assert_eq!(front_sizes("staged", &[4], scenario.clone()), [10]);
    (scenario.plan.longest_first, scenario.plan.symmetry, scenario.plan.bounds) = (true, true, true);
    assert_eq!(front_sizes("staged", &[4, 5, 6, 7, 8], scenario), [10, 23, 45, 87, 180]);
}

#[test]
fn the_tuned_search_finds_the_known_front_sizes_up_to_16_tasks() {
    for machines in [CLOUD_13, CLOUD_46] {
        let sizes = front_sizes("best", &[4, 5, 6, 7, 8, 10, 12, 14, 16], machines.scenario());
        assert_eq!(sizes, [10, 23, 45, 87, 180, 633, 1_545, 4_235, 7_273]);
    }
}

#[test]
fn each_switch_in_turn_lowers_the_node_count() {
    let mut scenario = first_tasks(6, CLOUD_13.scenario());
    let switches: [fn(&mut PlanSettings); 5] = [
        |_| {},
        |plan| plan.longest_first = true,
        |plan| plan.symmetry = true,
        |plan| plan.bounds = true,
        |plan| plan.max_width = Some(2),
    ];
    let results = switches.map(|switch| {
        switch(&mut scenario.plan);
        result(scenario.clone())
    });
    let visited = results.each_ref().map(|result| result["stats"]["visited"].as_u64().unwrap());
    assert!(visited.is_sorted_by(|more, fewer| more > fewer), "{visited:?}");
    assert_eq!(results.map(|result| result["complete"] == true), [true, true, true, true, false]);
}

#[test]
fn the_front_of_four_tasks_has_the_known_ends() {
    let front = points(solve(first_tasks(4, CLOUD_46.scenario())).as_ref());
    let show = |(makespan, cost): (f64, f64)| format!("{makespan:.2} {cost:.6}");
    assert_eq!([show(front[0]), show(front[9])], ["4571.43 0.174900", "7700.00 0.124056"]);
}

#[test]
fn the_published_rule_loses_a_point_and_is_never_called_complete() {
    let mut scenario = LOST_POINT.scenario();
    assert_eq!(points(solve(scenario.clone()).as_ref()), [(15.0, 51.0), (30.0, 48.0), (45.0, 45.0)]);
    assert_eq!(result(scenario.clone())["complete"], false);
    scenario.plan.pruning = Pruning::Sound;
    assert_eq!(points(solve(scenario).as_ref()), [(12.0, 96.0), (15.0, 51.0), (30.0, 48.0), (45.0, 45.0)]);
}

#[test]
fn the_counters_of_the_lost_point_example_match_a_count_on_paper() {
    // Greedy visits 2 nodes, LDS 2 + 1, Beam 2 visits 2 + 4, and Beam 3 visits 2 + 6 and prunes a third of the tree.
    let stats = &result(LOST_POINT.scenario())["stats"];
    let expected = json!({
        "steps": 20, "visited": 19, "schedules": 6, "prunable": 1, "pruned": 1, "removed_share": 1.0 / 3.0,
        "final_width": 3, "last_point_width": 1, "front_size": 3,
    });
    assert_eq!(stats, &expected);
}

#[test]
fn greedy_gives_one_schedule_and_lds_one_more_for_each_task() {
    let after = |steps| engine::solve(FIRST_VISIT.scenario(), "plan", None, Some(steps), |_| true).unwrap();
    // align takes medium (30 min, $0.90); the rest go to small (72 min, $0.72).
    assert_eq!(
        points(after(4).as_ref()).iter().map(|point| format!("{point:.2?}")).collect::<Vec<_>>(),
        ["(4320.00, 1.62)"]
    );
    let lds = after(4 + (4 + 3 + 2 + 1));
    assert!(lds.status().ends_stage && lds.json().contains("\"schedules\": 5,"));
}

#[test]
fn labels_change_the_front_of_their_example() {
    let mut scenario = LABELS.scenario();
    let with_rules = points(solve(scenario.clone()).as_ref());
    scenario.tasks.iter_mut().for_each(|task| Rc::make_mut(task).rules.clear());
    let without = points(solve(scenario).as_ref());
    assert!(without[0].0 < with_rules[0].0 && without.last().unwrap().1 < with_rules.last().unwrap().1);
}

#[test]
fn every_example_is_a_valid_scenario_with_tasks() {
    for example in examples::plan::ALL {
        assert!(example.scenario().task_count() > 0, "{}", example.title);
    }
}

#[test]
fn a_task_that_cannot_run_is_listed_with_its_reason() {
    let result = result(scenario(json!({
        "version": 1,
        "machines": [
            {"name": "a", "count": 2, "cores": 4, "labels": {"zone": "us"}},
            {"name": "b", "memory": 2, "taints": ["dedicated=gpu:NoSchedule"]},
        ],
        "tasks": [
            {"name": "fine", "work": 5},
            {"name": "wide", "work": 5, "cores": 2, "rules": ["zone=eq-eu"]},
            {"name": "daemon"},
            {"name": "listed", "times": {"b": 3}},
        ],
    })));
    assert_eq!(result["front"][0]["assignment"], json!({"fine": "a-1"}));
    assert_eq!(
        result["unscheduled"],
        json!([
            {"task": "wide", "reason": "0 of 3 machines can run it: 2 fail zone=eq-eu, 1 has too few cores (it needs 2)"},
            {"task": "daemon", "reason": "it has no work, times or phases, so it is a service that never finishes"},
            {"task": "listed", "reason": "0 of 3 machines can run it: 2 are not in its times, 1 has the taint dedicated=gpu:NoSchedule"},
        ])
    );
}

#[test]
fn with_no_machines_the_front_is_empty_and_no_task_vanishes() {
    let result = result(scenario(json!({"version": 1, "tasks": [{"name": "t", "count": 2, "work": 1}]})));
    assert_eq!(result["front"], json!([]));
    assert_eq!(result["unscheduled"][1], json!({"task": "t-2", "reason": "there are no machines"}));
}

#[test]
fn a_copys_own_time_beats_its_entrys_which_beats_work() {
    let run = solve(scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "count": 2, "price": 3600}, {"name": "slow", "speed": 0.5}],
        "tasks": [{"name": "t", "phases": [{"kind": "io", "work": 30}, {"kind": "cpu", "work": 20}], "times": {"m": 9, "m-2": 7}}],
    })));
    assert_eq!(points(run.as_ref()), [(7.0, 7.0), (100.0, 0.0)]);
}

#[test]
fn plan_says_which_fields_it_ignores() {
    let result = result(scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "startup": 60, "outages": [{"from": 1, "to": 2}]}],
        "tasks": [{"name": "a", "work": 1, "arrival": 5}, {"name": "b", "work": 1, "after": ["a"]}],
    })));
    assert_eq!(result["notes"], json!(["Plan ignores this scenario's outages and arrival."]));
}

#[test]
fn a_very_deep_tree_does_not_overflow_the_stack() {
    let deep = json!({"version": 1, "machines": [{"name": "m"}], "tasks": [{"name": "t", "count": 200_000, "work": 1}]});
    assert_eq!(points(solve(scenario(deep)).as_ref()), [(200_000.0, 0.0)]);
}

#[test]
fn too_many_pairs_are_refused_by_name() {
    let large = json!({"version": 1, "machines": [{"name": "m", "count": 11}], "tasks": [{"name": "t", "count": 1_000_000, "work": 1}]});
    let refusal = beamlab::labs::start(scenario(large), None, None).err().unwrap().to_string();
    assert!(refusal.contains("Plan's limit of 10,000,000 pairs"), "{refusal}");
}
