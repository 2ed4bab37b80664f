//! Which task starts, when, and in which slot.

use super::{on, on_hosts, own_picture, phased, run};
use crate::support::solve_in;
use beamlab::picture::chart::Body;
use serde_json::json;

#[test]
fn tasks_that_share_a_host_have_a_slot_each() {
    let scenario = on_hosts(1, json!([{"name": "t", "count": 2, "work": 100}]), json!({}));
    let picture = own_picture(&*solve_in("colocate", "fcfs", scenario), None);
    let Body::Lanes(timeline) = &picture.timeline.body else { panic!("a timeline has lanes") };
    assert_eq!(timeline.lanes.iter().map(|lane| lane.bars.len()).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn the_lot_is_fair_behind_tasks_that_cannot_start() {
    let machines = json!([{"name": "busy", "slots": 1}, {"name": "free", "slots": 1}]);
    let tasks = json!([
        {"name": "bound", "count": 21, "work": 10, "node": "busy"},
        {"name": "a", "work": 1, "arrival": 1},
        {"name": "b", "work": 1, "arrival": 1},
    ]);
    let b_wins = |&seed: &u32| {
        let output = run("random", &on(machines.clone(), tasks.clone(), json!({"seed": seed})));
        output.runs().any(|run| run["task"] == "b" && run["start"].as_f64() == Some(1.0))
    };
    // A fair coin leaves this range in fewer than one of a thousand such trials.
    let wins = (1..=40).filter(b_wins).count();
    assert!((10..=30).contains(&wins), "{wins}");
}

#[test]
fn late_in_a_phase_history_holds_while_the_monitor_still_sees_that_phase() {
    // At 60, `a` has 40 of cpu left before its io, and `b` needs only 18.6 ÷ 0.93 = 20 s of io beside it.
    let a = phased("a", &[("cpu", 100.0), ("io", 100.0)]);
    let mut b = phased("b", &[("io", 18.6)]);
    b["arrival"] = json!(60);
    let history = json!({"a": {"phases": a["phases"]}, "b": {"phases": b["phases"]}});
    run("learning", &on_hosts(1, json!([a, b]), json!({"history": history})))
        .assert_times("b", &[(60.0, 80.0)]);
}
