//! Cases worked out on paper.

use super::{POLICIES, begin, of, result, runs, with_backfill};
use crate::support::errors;
use beamlab::labs;
use beamlab::labs::queue::formulas::{Promise, aged_priority};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::queue::{BACKFILL, STARVATION};
use serde_json::json;

#[test]
fn equations_3_and_4_transfers_go_in_turn_alongside_the_running_task() {
    let scenario = of(
        json!([{"name": "m", "speed": 4, "bandwidth": 20}]),
        json!([{"name": "a", "work": 10, "size": 5}, {"name": "b", "work": 1, "size": 30}, {"name": "c", "work": 2, "size": 65}]),
    );
    // Transfers end at 0.25, 1.75 and 5. Only b has to wait for the core.
    assert_eq!(runs("mct", &scenario), ["a m 0.25-2.75", "b m 2.75-3", "c m 5-5.5"]);
}

#[test]
fn equation_4_a_task_may_take_all_the_cores_but_no_more_and_never_blocks_if_it_cannot() {
    let scenario = of(
        json!([{"name": "m", "cores": 2}]),
        json!([{"name": "huge", "work": 1, "cores": 3}, {"name": "all", "work": 1, "cores": 2}, {"name": "web"}]),
    );
    for policy in POLICIES {
        assert_eq!(runs(policy, &scenario), ["all m 0-1"]);
        let left = &result(policy, &scenario)["unscheduled"];
        assert_eq!(left[0]["reason"], "0 of 1 machine can run it: 1 has too few cores (it needs 3)");
        assert!(left[1]["reason"].as_str().unwrap().contains("service"));
    }
}

#[test]
fn equations_5_and_7_satisfaction_is_whole_up_to_the_deadline_and_a_ratio_after() {
    let promise = Promise { arrival: 100.0, deadline: Some(10.0) };
    assert_eq!(
        [105.0, 110.0, 120.0, 140.0].map(|finish| promise.satisfaction(finish)),
        [1.0, 1.0, 0.5, 0.25]
    );
    assert!(promise.satisfaction(110.001) < 1.0);
    assert_eq!(Promise { arrival: 0.0, deadline: Some(0.3) }.satisfaction(0.1 + 0.2), 1.0);
    assert_eq!(Promise { arrival: 0.0, deadline: None }.satisfaction(1e9), 1.0);
}

#[test]
fn equation_8_keeps_the_priority_at_one_deadline_and_drops_two_at_two() {
    let waits = [0.0, 10.0, 10.001, 19.999, 20.0, 30.0, 39.999, 40.0, 1e20];
    assert_eq!(waits.map(|wait| aged_priority(5, 10.0, 7.0, 7.0 + wait)), [5, 5, 4, 4, 3, 2, 2, 1, 1]);
    // 0.3 ÷ 0.1 is just under 3 in floating point.
    assert_eq!(aged_priority(5, 0.1, 0.0, 0.3), 2);
}

#[test]
fn equation_8_counts_from_joining_the_queue_and_decides_a_start_at_its_boundary() {
    let low_starts = |first_work: f64| {
        let scenario = of(
            json!([{"name": "m", "bandwidth": 1}]),
            json!([
                {"name": "first", "work": first_work},
                {"name": "low", "work": 1, "size": 2, "priority": 2, "deadline": 10},
                {"name": "high", "work": 5, "arrival": 3},
            ]),
        );
        runs("qts", &scenario)[1].clone()
    };
    assert_eq!(low_starts(12.0), "low m 17-18");
    assert_eq!(low_starts(12.5), "low m 12.5-13.5");
}

#[test]
fn the_report_starves_until_it_may_age() {
    let scenario = STARVATION.scenario();
    assert_eq!(runs("qts-static", &scenario)[0], "report server 42-46");
    // At 18 s it has only reached priority 2. At 24 s it has priority 1, and joined before order5.
    assert_eq!(runs("qts", &scenario)[0], "report server 24-28");
}

#[test]
fn the_metrics_are_those_worked_out_by_hand() {
    let scenario = of(
        json!([{"name": "m", "cores": 2}]),
        json!([
            {"name": "a", "work": 6, "cores": 2, "deadline": 6},
            {"name": "b", "work": 4, "arrival": 2, "deadline": 2, "priority": 2},
            {"name": "c", "work": 2, "arrival": 4, "priority": 2},
        ]),
    );
    let expected = json!({
        "satisfaction": 0.75, "on_time": 2.0 / 3.0, "makespan": 10, "mean_wait": 2, "longest_wait": 4, "utilisation": 0.9,
        "satisfaction_priority_1": 1, "on_time_priority_1": 1, "makespan_priority_1": 6,
        "mean_wait_priority_1": 0, "longest_wait_priority_1": 0, "utilisation_priority_1": 0.6,
        "satisfaction_priority_2": 0.625, "on_time_priority_2": 0.5, "makespan_priority_2": 10,
        "mean_wait_priority_2": 3, "longest_wait_priority_2": 4, "utilisation_priority_2": 0.3,
        "mean_turnaround": 6, "mean_first_wait": 2, "bounded_slowdown": 1, "preemptions": 0, "fairness": 1,
    });
    let metrics = &result("mct", &scenario)["metrics"];
    assert_eq!(metrics.as_object().unwrap().len(), 23);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(metrics[key].as_f64(), value.as_f64(), "{key}");
    }
}

#[test]
fn backfill_lets_by_only_the_tasks_that_cannot_delay_the_head() {
    let starts = |scenario: &Scenario| runs("mct", scenario).join(", ").replace(" cluster", "");
    assert_eq!(starts(&BACKFILL.scenario()), "mesh 0-20, solve 20-35, archive 35-57, plot 35-43, test 35-45");
    let filled = with_backfill(BACKFILL.scenario());
    assert_eq!(starts(&filled), "mesh 0-20, solve 20-35, archive 35-57, plot 6-14, test 8-18");
}

#[test]
fn memory_slots_and_resources_each_hold_the_head_back() {
    for (machine, task) in [
        (
            json!({"name": "m", "cores": 8, "memory": 0.3}),
            json!({"name": "t", "count": 4, "work": 1, "memory": 0.1}),
        ),
        (json!({"name": "m", "cores": 8, "slots": 3}), json!({"name": "t", "count": 4, "work": 1})),
        (
            json!({"name": "m", "cores": 8, "resources": {"a": 9, "gpu": 3}}),
            json!({"name": "t", "count": 4, "work": 1, "needs": {"gpu": 1}}),
        ),
        (json!({"name": "m", "cores": 0.3}), json!({"name": "t", "count": 4, "work": 1, "cores": 0.1})),
    ] {
        assert_eq!(
            runs("qts", &of(json!([machine]), json!([task]))),
            ["t-1 m 0-1", "t-2 m 0-1", "t-3 m 0-1", "t-4 m 1-2"]
        );
    }
}

#[test]
fn due_times_that_differ_by_rounding_tie() {
    let scenario = of(
        json!([{"name": "m"}]),
        json!([{"name": "busy", "work": 1}, {"name": "a", "work": 1, "arrival": 0.1, "deadline": 0.2}, {"name": "b", "work": 1, "arrival": 0.15, "deadline": 0.15}]),
    );
    assert_eq!(runs("edf", &scenario), ["busy m 0-1", "a m 1-2", "b m 2-3"]);
}

#[test]
fn a_task_is_released_when_its_predecessors_are_done_and_listed_if_one_cannot_run() {
    let scenario = of(
        json!([{"name": "m", "cores": 4, "bandwidth": 1}]),
        json!([
            {"name": "map", "count": 2, "work": 3},
            {"name": "reduce", "work": 1, "size": 2, "after": ["map"]},
            {"name": "later", "work": 1, "arrival": 9, "after": ["map-1"]},
            {"name": "huge", "work": 1, "cores": 5},
            {"name": "behind", "work": 1, "after": ["huge", "map"]},
            {"name": "further", "work": 1, "after": ["behind"]},
        ]),
    );
    for policy in POLICIES {
        assert_eq!(runs(policy, &scenario), ["map-1 m 0-3", "map-2 m 0-3", "reduce m 5-6", "later m 9-10"]);
        let left = &result(policy, &scenario)["unscheduled"];
        assert_eq!(left[1], json!({"task": "behind", "reason": "it waits for \"huge\", which cannot run"}));
        assert_eq!(left[2]["reason"], "it waits for \"behind\", which cannot run");
    }
}

#[test]
fn a_deadline_of_0_and_a_table_beyond_the_limit_are_refused() {
    assert!(
        errors(r#"{"version": 1, "tasks": [{"name": "a", "deadline": 0}]}"#)[0]
            .starts_with("tasks[0].deadline")
    );
    let rows: Vec<_> = (0..101).map(|row| json!({"name": format!("t{row}"), "work": 1})).collect();
    let scenario = of(json!([{"name": "m", "count": 20_000}]), json!(rows));
    let refusal = labs::start(scenario.clone(), Some("queue"), None).err().unwrap().to_string();
    assert!(refusal.contains("2,000,000 pairs") && refusal.contains("mct"), "{refusal}");
    assert!(!begin("mct", &scenario).status().is_finished);
}

#[test]
fn it_says_which_fields_it_ignores() {
    let scenario = of(
        json!([{"name": "m", "price": 1}]),
        json!([{"name": "a", "work": 1, "labels": {"app": "a"}, "spread": [{"pods": ["app=a"]}]}]),
    );
    assert_eq!(result("qts", &scenario)["notes"], json!(["Queue ignores this scenario's price and spread."]));
}
