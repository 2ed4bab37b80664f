//! What is remembered, and what the learning policy makes of it.

use super::{assert_close, on_hosts, own_picture, phased, run};
use crate::support::solve_in;
use beamlab::labs::colocate::Remembered;
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::colocate::{HISTORY, THREE_HOSTS};
use serde_json::json;

fn learned(scenario: &Scenario) -> Vec<Remembered> {
    own_picture(solve_in("colocate", "learning", scenario.clone()).as_ref(), None).learned.clone()
}

fn profile(name: &str, runs: u32, phases: &[(&str, f64)]) -> Remembered {
    Remembered {
        name: name.into(),
        runs,
        phases: phases.iter().map(|&(kind, work)| (kind.into(), work)).collect(),
    }
}

#[test]
fn a_profile_is_what_the_monitor_saw_lag_included_and_averaged_over_runs() {
    let mut task = phased("t", &[("cpu", 100.0), ("io", 200.0)]);
    task["count"] = json!(2);
    assert_eq!(
        learned(&on_hosts(2, json!([task]), json!({}))),
        [profile("t", 2, &[("cpu", 110.0), ("io", 190.0)])]
    );
    let history =
        json!({"t": {"runs": 2, "phases": [{"kind": "cpu", "work": 50}, {"kind": "io", "work": 90}]}});
    let scenario = on_hosts(2, json!([task]), json!({"history": history}));
    assert_eq!(learned(&scenario), [profile("t", 4, &[("cpu", 80.0), ("io", 140.0)])]);
}

#[test]
fn only_the_stretches_alone_teach() {
    assert_eq!(learned(&on_hosts(1, json!([{"name": "t", "count": 2, "work": 100}]), json!({}))), []);
    // All of a's cpu runs beside b, so the monitor sees only io alone, unless the cpu is known already.
    let tasks = json!([phased("a", &[("cpu", 83.0), ("io", 217.0)]), {"name": "b", "work": 83.0 + 91.0}]);
    assert_eq!(learned(&on_hosts(1, tasks.clone(), json!({}))), [profile("a", 1, &[("io", 300.0)])]);
    let history = json!({"a": {"phases": [{"kind": "cpu", "work": 83}, {"kind": "io", "work": 217}]}});
    let scenario = on_hosts(1, tasks, json!({"history": history}));
    assert_eq!(learned(&scenario), [profile("a", 2, &[("cpu", 83.0), ("io", 217.0)])]);
}

#[test]
fn history_grows_during_the_run() {
    // t-1 has a host to itself, and is remembered at 100 s. From then on no two copies share a host.
    let machines = json!([{"name": "single", "slots": 1}, {"name": "double"}]);
    let scenario =
        super::on(machines, json!([{"name": "t", "count": 7, "work": 100, "kind": "io"}]), json!({}));
    let [learning, reactive] = ["learning", "reactive"].map(|policy| run(policy, &scenario));
    assert_close(learning.metric("conflict_time"), 100.0);
    assert!(reactive.metric("conflict_time") > 200.0);
}

#[test]
fn with_no_history_it_is_reactive_and_with_true_history_it_places_as_informed() {
    let mut scenario = THREE_HOSTS.scenario();
    assert_eq!(run("learning", &scenario).0, run("reactive", &scenario).0);
    for task in &scenario.tasks {
        let known = beamlab::scenario::settings::colocate::Profile { runs: 1, phases: task.scaled_phases() };
        scenario.colocate.history.insert(task.name.clone(), known);
    }
    assert_eq!(run("learning", &scenario).0, run("informed", &scenario).0);
}

#[test]
fn a_second_run_gains_from_the_saved_history() {
    let mut scenario = HISTORY.scenario();
    let first = run("learning", &scenario);
    assert_close(first.metric("makespan"), 2.0 * (600.0 / 0.51 + 600.0 / 0.83) + 1200.0);
    for profile in learned(&scenario) {
        scenario.colocate.history.insert(profile.name.clone(), profile.saved());
    }
    let second = run("learning", &Scenario::parse(&scenario.to_json()).unwrap());
    assert!(second.metric("makespan") < 0.85 * first.metric("makespan"), "{}", second.0);
}
