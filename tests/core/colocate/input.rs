//! Bad settings, odd scenarios and limits.

use super::{on, on_hosts, run, sentences};
use crate::support::{errors, scenario, solve_in};
use beamlab::labs::{self, menu};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::colocate::{ONE_HOST, THREE_HOSTS};
use beamlab::scenario::link::Selection;
use beamlab::scenario::settings::colocate::Preset;
use serde_json::json;

fn refusal(scenario: Scenario) -> String {
    labs::start(scenario, Some("colocate"), None).err().expect("it should be refused").to_string()
}

#[test]
fn every_bad_cell_and_setting_is_named_at_once() {
    let colocate = json!({
        "matrix": {"cpu": {"cpu": 0, "io": 1.2}, "io": {"io": "fast", "cpo": 1}},
        "alpha": 0, "period": 0, "threshold": 2, "history": {"t": {"phases": []}},
    });
    let lines = errors(&json!({"version": 1, "colocate": colocate}).to_string());
    let mut places: Vec<&str> = lines.iter().map(|line| &line[9..line.find(':').unwrap()]).collect();
    places.sort();
    let cells = ["matrix.cpu.cpu", "matrix.cpu.io", "matrix.io.cpo", "matrix.io.cpu", "matrix.io.io"];
    assert_eq!(places, [&["alpha", "history.t.phases"][..], &cells, &["period", "threshold"]].concat());
    let wanted = "colocate.matrix.cpu.io: 1.2 is not above 0 and at most 1. Divide the time alone by the time together.";
    assert!(lines.iter().any(|line| line == wanted), "{lines:#?}");
}

#[test]
fn an_unknown_kind_stops_this_lab_and_no_other() {
    let tasks = json!([{"name": "a", "work": 1, "kind": "memroy"}, {"name": "b", "phases": [{"kind": "gpu", "work": 1}]}]);
    let mut scenario = on_hosts(1, tasks, json!({}));
    assert_eq!(
        refusal(scenario.clone()),
        "tasks[0].kind: the matrix has no kind \"memroy\"; it also lacks \"gpu\" at tasks[1].phases[0].kind. Write \"memory\" if that is what you meant, or add the kind to colocate.matrix."
    );
    assert!(labs::start(scenario.clone(), Some("plan"), None).is_ok());
    scenario.add_missing_kinds();
    assert_eq!(run("fcfs", &scenario.validated().unwrap()).metric("makespan"), 1.0);
}

#[test]
fn a_preset_renames_the_kinds_and_keeps_the_result() {
    let mut scenario = THREE_HOSTS.scenario();
    scenario.use_preset(Preset::Applications);
    assert_eq!(scenario.colocate.matrix, ONE_HOST.scenario().colocate.matrix);
    assert_eq!(run("informed", &scenario).0["runs"], run("informed", &THREE_HOSTS.scenario()).0["runs"]);
    scenario.use_preset(Preset::Resources);
    assert_eq!(scenario, THREE_HOSTS.scenario());
}

#[test]
fn the_frozen_scenario_and_every_labs_examples_run() {
    let frozen = Scenario::parse(include_str!("../../fixtures/scenario-v1.json")).unwrap();
    let output = run("informed", &frozen);
    assert_eq!((output.runs().count(), &output.0["unscheduled"][0]["task"]), (4, &json!("dashboard")));
    for example in beamlab::scenario::examples::all() {
        let picture = solve_in("colocate", "informed", example.scenario()).picture(&Selection::default());
        assert!(
            picture.sentence.ends_with("The run is over.") || picture.unscheduled.total > 0,
            "{}",
            example.title
        );
    }
}

#[test]
fn an_empty_scenario_is_finished_at_once() {
    let run = solve_in("colocate", "informed", scenario(json!({"version": 1})));
    assert_eq!((run.status().step, run.status().is_finished), (0, true));
    assert_eq!(run.picture(&Selection::default()).sentence, "There are no tasks to run.");
}

#[test]
fn extreme_numbers_still_end() {
    let tiny = json!({"cpu": {"cpu": 1e-30}});
    let cases = [
        (json!({"work": 1e30}), json!({"matrix": tiny})),
        (json!({"work": 100}), json!({"period": 1e-30, "migration_time": 1e30})),
        (json!({"work": 0}), json!({"period": 1e30})),
        (json!({"work": 1e-300, "arrival": 1e30}), json!({})),
        (
            json!({"work": 1e30, "phases": [{"kind": "io", "work": 1e-90}, {"kind": "cpu", "work": 1e-320}]}),
            json!({}),
        ),
    ];
    for (mut task, settings) in cases {
        (task["name"], task["count"]) = (json!("t"), json!(5));
        let machines = json!([{"name": "h", "slots": 3, "speed": 1e-30}, {"name": "x", "slots": 1}]);
        let scenario = on(machines, json!([task]), settings);
        for policy in ["reactive", "informed", "learning"] {
            let text = sentences(policy, &scenario).join("\n");
            assert!(
                text.ends_with("The run is over.") && !text.contains("NaN") && !text.contains("inf"),
                "{text}"
            );
        }
    }
}

#[test]
fn the_limits_are_named() {
    let tasks = |count: u32| json!([{"name": "t", "count": count, "work": 1}]);
    assert!(refusal(on_hosts(1, tasks(200_001), json!({}))).contains("Colocate's limit of 200,000"));
    assert!(refusal(on_hosts(2_001, tasks(1), json!({}))).contains("Colocate's limit of 2,000"));
    let roomy = |slots: u32, count| on(json!([{"name": "h", "slots": slots}]), tasks(count), json!({}));
    assert!(refusal(roomy(129, 129)).starts_with("machines[0].slots: 129 slots"));
    for item in menu::policies("colocate") {
        assert_eq!(run(item.policy, &roomy(u32::MAX, 128)).runs().count(), 128);
    }
}
