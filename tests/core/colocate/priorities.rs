//! With `colocate.priorities`, a more urgent task is placed first and is the last to be moved.

use super::{on, run};
use beamlab::labs::menu;
use serde_json::{Value, json};

#[test]
fn every_policy_places_the_more_urgent_first_and_only_when_the_setting_is_on() {
    let tasks = json!([
        {"name": "first", "work": 100, "priority": 3},
        {"name": "low", "work": 10, "count": 6, "arrival": 1, "priority": 3},
        {"name": "middle", "work": 10, "arrival": 2, "priority": 2},
        {"name": "urgent", "work": 10, "arrival": 3},
    ]);
    let starts = |policy, priorities: bool| {
        let output = run(
            policy,
            &on(json!([{"name": "h", "slots": 1}]), tasks.clone(), json!({"priorities": priorities})),
        );
        let start =
            |task: &str| output.runs().find(|run| run["task"] == task).unwrap()["start"].as_f64().unwrap();
        ([start("urgent"), start("middle")], output.0["notes"].to_string().contains("priority"))
    };
    for item in menu::policies("colocate") {
        assert_eq!(starts(item.policy, true), ([100.0, 110.0], false), "{}", item.policy);
    }
    assert_eq!(starts("fcfs", false), ([170.0, 160.0], true));
}

#[test]
fn affinity_chooses_only_among_the_most_urgent() {
    let tasks = json!([
        {"name": "disk", "work": 100, "kind": "io"},
        {"name": "urgent", "work": 10, "kind": "io", "arrival": 1},
        {"name": "suited", "work": 10, "arrival": 1, "priority": 2},
    ]);
    let second = |priorities: bool| {
        let output =
            run("affinity", &on(json!([{"name": "h"}]), tasks.clone(), json!({"priorities": priorities})));
        output.runs().find(|run| run["start"] == 1.0).unwrap()["task"].clone()
    };
    assert_eq!([second(false), second(true)], ["suited", "urgent"]);
}

#[test]
fn the_less_urgent_of_a_conflicting_pair_migrates_unless_it_cannot() {
    let moved = |priorities: bool, of_b: Value| {
        let mut b = json!({"name": "b", "work": 900, "kind": "io", "arrival": 2, "priority": 2});
        b.as_object_mut().unwrap().extend(of_b.as_object().unwrap().clone());
        let tasks =
            json!([{"name": "a", "work": 900, "kind": "io"}, {"name": "calm", "work": 900, "arrival": 1}, b]);
        let output = run(
            "reactive",
            &on(json!([{"name": "h", "count": 2}]), tasks, json!({"priorities": priorities})),
        );
        output
            .runs()
            .filter(|run| run["outcome"] == "moved")
            .map(|run| run["task"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(moved(false, json!({})), ["a"]);
    assert_eq!(moved(true, json!({})), ["b"]);
    assert_eq!(moved(true, json!({"node": "h-1"})), ["a"]);
}
