//! Cases that were worked out on paper.

use super::{POLICIES, first_round, result, started};
use crate::support::{errors, scenario};
use beamlab::labs::{self, admit::take_down};
use beamlab::scenario::examples::admit::{GREEDY_LOSES, OUTAGE, SURGE};
use beamlab::scenario::{Cluster, Outage, Scenario};
use serde_json::{Value, json};

fn on_cores(cores: u32, tasks: Value) -> Scenario {
    scenario(
        json!({"version": 1, "machines": [{"name": "m", "cores": cores}], "tasks": tasks, "admit": {"delta": 0}}),
    )
}

/// `name start-finish` for each run that ended so.
fn runs(result: &Value, outcome: &str) -> Vec<String> {
    let write = |run: &Value| {
        format!(
            "{} {}-{}",
            run["task"].as_str().unwrap(),
            run["start"].as_f64().unwrap(),
            run["finish"].as_f64().unwrap()
        )
    };
    result["runs"].as_array().unwrap().iter().filter(|run| run["outcome"] == outcome).map(write).collect()
}

fn assert_metrics(result: &Value, expected: &[(&str, f64)]) {
    for (key, value) in expected {
        let got = result["metrics"][key].as_f64().unwrap();
        assert!((got - value).abs() < 1e-9, "{key} is {got}, not {value}");
    }
}

#[test]
fn each_policy_takes_its_own_set() {
    let tasks = json!([
        {"name": "a", "work": 1, "cores": 3, "value": 1}, {"name": "b", "work": 1, "cores": 9, "value": 11},
        {"name": "c", "work": 1, "cores": 6, "value": 9}, {"name": "d", "work": 1, "cores": 5, "value": 7},
        {"name": "e", "work": 1, "cores": 5, "value": 6},
    ]);
    let sets = POLICIES.map(|policy| started(&*first_round(policy, on_cores(10, tasks.clone()))));
    assert_eq!(sets, [vec![3, 4], vec![3, 4], vec![0, 2], vec![1], vec![0]]);
    let example =
        ["knapsack", "greedy"].map(|policy| started(&*first_round(policy, GREEDY_LOSES.scenario())));
    assert_eq!(example, [[1, 2], [0, 3]]);
}

#[test]
fn a_tie_goes_to_the_earlier_arrival_and_not_the_earlier_row() {
    let tasks = json!([
        {"name": "late", "work": 1, "cores": 2, "value": 2, "arrival": 2},
        {"name": "early", "count": 2, "work": 1, "arrival": 1}, {"name": "first", "work": 5, "cores": 2},
    ]);
    let done = runs(&result("knapsack", on_cores(2, tasks)), "done");
    assert_eq!(done, ["first 0-5", "early-1 5-6", "early-2 5-6", "late 6-7"]);
}

#[test]
fn the_metrics_of_one_eviction() {
    // At 10 s "big" needs 3 cores and 1 is free. Evicting "low" frees only 1, so "high" goes and "low" stays.
    let tasks = json!([
        {"name": "high", "work": 40, "cores": 2, "value": 3}, {"name": "low", "work": 40, "value": 1},
        {"name": "big", "work": 20, "cores": 3, "value": 8, "stream": "grid", "arrival": 10},
    ]);
    let result = result("two-stream", on_cores(4, tasks));
    assert_eq!(runs(&result, "evicted"), ["high 0-10"]);
    assert_eq!(runs(&result, "done"), ["low 0-40", "big 10-30", "high 30-70"]);
    assert_eq!(result["runs"][0]["machine"], "pool");
    assert_metrics(
        &result,
        &[
            ("makespan", 70.0),
            ("mean_power_local", (3.0 * 50.0 + 40.0) / 70.0),
            ("mean_power_grid", 160.0 / 70.0),
            ("use_coefficient", (4.0 / 3.0 * 10.0 + 9.0 / 8.0 * 20.0 + 4.0 / 3.0 * 10.0 + 30.0) / 70.0),
            ("utilisation", (100.0 + 40.0 + 60.0) / 280.0),
            ("mean_wait_local", 10.0),
            ("mean_wait_grid", 0.0),
            ("evictions", 1.0),
            ("work_lost", 10.0),
        ],
    );
    assert_eq!(result["metrics"]["retention"], Value::Null);
}

#[test]
fn a_surge_evicts_the_least_valuable_unless_it_is_within_delta() {
    let evicted = runs(&result("two-stream", SURGE.scenario()), "evicted");
    assert_eq!(evicted, ["model-2 0-60", "stats-2 0-60", "plot-1 0-60", "plot-2 0-60"]);
    let mut patient = SURGE.scenario();
    patient.admit.delta = Some(22.0);
    assert_eq!(result("two-stream", patient)["metrics"]["evictions"], 0.0);
}

#[test]
fn a_claim_is_worth_no_more_than_the_lead_but_is_at_least_one_job() {
    let evictions = |waiting_value: u32| {
        let tasks = json!([
            {"name": "running", "count": 3, "work": 100},
            {"name": "waiting", "work": 1, "cores": 3, "value": waiting_value, "arrival": 5},
            {"name": "grid", "count": 3, "work": 200, "value": 10, "stream": "grid", "arrival": 5},
        ]);
        runs(&result("two-stream", on_cores(3, tasks)), "evicted")
            .iter()
            .filter(|run| run.ends_with("0-5"))
            .count()
    };
    assert_eq!([1, 10, 11, 29, 30].map(evictions), [2, 2, 1, 1, 0]);
}

#[test]
fn an_eviction_must_gain_value() {
    // Both grid jobs together outweigh the local one, but one of them fits anyway.
    let evictions = |value: u32| {
        let tasks = json!([
            {"name": "local", "work": 100, "cores": 2, "value": 5},
            {"name": "grid", "count": 2, "work": 10, "cores": 2, "value": value, "stream": "grid", "arrival": 5},
        ]);
        runs(&result("two-stream", on_cores(4, tasks)), "evicted").len()
    };
    assert_eq!([4, 5, 6].map(evictions), [0, 0, 1]);
}

#[test]
fn a_job_is_evicted_three_times_at_most_and_outages_do_not_count() {
    let grid = (1..=5).map(
        |n| json!({"name": format!("g{n}"), "work": 2, "value": 9, "stream": "grid", "arrival": 10 * n}),
    );
    let mut scenario =
        on_cores(1, [json!({"name": "victim", "work": 100})].into_iter().chain(grid).collect());
    take_down(&mut scenario, 0, Outage { from: 3.0, to: 4.0 });
    let result = result("two-stream", scenario);
    assert_eq!(runs(&result, "stopped"), ["victim 0-3"]);
    assert_eq!(runs(&result, "evicted"), ["victim 4-10", "victim 12-20", "victim 22-30"]);
    assert!(runs(&result, "done").contains(&"victim 32-132".into()));
}

#[test]
fn retention_is_the_power_after_the_round_over_the_power_before() {
    let result = result("two-stream", OUTAGE.scenario());
    assert_eq!(runs(&result, "stopped"), ["render 0-60", "survey 0-60"]);
    assert_metrics(
        &result,
        &[("retention", (12.0 + 10.0 + 2.0) / 35.0), ("outage_stops", 2.0), ("work_lost", 120.0)],
    );
}

#[test]
fn a_job_spans_machines_at_their_mean_speed_and_waits_for_its_predecessors() {
    let machines =
        json!([{"name": "slow", "count": 3, "memory": 4}, {"name": "fast", "speed": 5, "memory": 4}]);
    let tasks = json!([
        {"name": "wide", "work": 20, "cores": 3, "rules": ["zone=eq-mars"]}, {"name": "next", "work": 4, "after": ["wide"]},
        {"name": "huge", "work": 1, "memory": 17}, {"name": "behind", "work": 1, "after": ["huge", "wide"]},
        {"name": "gpu", "work": 1, "needs": {"gpu": 1}}, {"name": "service"},
    ]);
    for policy in POLICIES {
        let result = result(policy, scenario(json!({"version": 1, "machines": machines, "tasks": tasks})));
        assert_eq!(runs(&result, "done"), ["wide 0-10", "next 10-12"]);
        assert_eq!(result["notes"][0], "Admit ignores this scenario's rules.");
        assert_eq!(
            result["unscheduled"],
            json!([
                {"task": "huge", "reason": "it needs 17 GiB of memory, and the whole pool has 16"},
                {"task": "behind", "reason": "it waits for \"huge\", which cannot run"},
                {"task": "gpu", "reason": "it needs 1 of \"gpu\", and the whole pool has none"},
                {"task": "service", "reason": "it is a service with no work, which only Place can run"},
            ])
        );
    }
}

#[test]
fn taking_a_machine_down_keeps_every_name_and_time() {
    let machines = json!([{"name": "node", "count": 3}]);
    let mut edited = scenario(
        json!({"version": 1, "machines": machines, "tasks": [{"name": "t", "times": {"node": 4, "node-2": 5}}]}),
    );
    for down in 1..=3 {
        take_down(&mut edited, 0, Outage { from: 1.0, to: 2.0 });
        let cluster = Cluster::new(edited.clone().validated().unwrap());
        let task = cluster.tasks().next().unwrap();
        let copies: Vec<_> = cluster
            .machines()
            .map(|id| format!("{} {}", cluster.machine_name(id), cluster.seconds(task, id).unwrap()))
            .collect();
        assert_eq!(copies, ["node-1 4", "node-2 5", "node-3 4"]);
        assert_eq!(cluster.machines().map(|id| cluster.machine(id).outages.len()).sum::<usize>(), down);
    }
}

#[test]
fn bad_settings_and_too_many_jobs_are_refused() {
    let lines = errors(r#"{"version": 1, "admit": {"delta": -1, "budget": 0}}"#);
    assert!(
        lines[0].starts_with("admit.delta: -1 is negative")
            && lines[1].starts_with("admit.budget: 0 is not between"),
        "{lines:?}"
    );
    let crowd = on_cores(1, json!([{"name": "t", "count": 200_001, "work": 1}]));
    let refusal = labs::start(crowd, Some("admit"), None).err().unwrap();
    assert!(refusal.to_string().contains("there are 200,001 jobs, and Admit takes 200,000"), "{refusal}");
}
