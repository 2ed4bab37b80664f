//! Rates and placements, worked out on paper.

use super::{assert_close, assert_says, on, on_hosts, own_picture, phased, run};
use beamlab::labs;
use beamlab::picture::chart::Body;
use beamlab::scenario::examples::colocate::{ONE_HOST, THREE_HOSTS};
use serde_json::json;

#[test]
fn the_row_is_the_task_and_the_column_its_neighbour() {
    // cpu beside io runs at 0.91, so 91 takes 100 s. By then io, at 0.93, has done 93 of its 200.
    let tasks = json!([{"name": "a", "work": 91}, {"name": "b", "work": 200, "kind": "io"}]);
    let output = run("fcfs", &on_hosts(1, tasks, json!({})));
    output.assert_times("a", &[(0.0, 100.0)]);
    output.assert_times("b", &[(0.0, 207.0)]);
    assert_close(output.metric("mean_slowdown"), (100.0 / 91.0 + 207.0 / 200.0) / 2.0);
    assert_close(output.metric("conflict_time"), 0.0);
}

#[test]
fn entries_multiply_with_each_other_and_with_the_speed() {
    let tasks = json!([
        {"name": "a", "work": 2.0 * 0.90 * 0.91 * 50.0},
        {"name": "b", "work": 1000, "kind": "memory"},
        {"name": "c", "work": 1000, "kind": "io"},
    ]);
    let output = run("fcfs", &on(json!([{"name": "h", "speed": 2, "slots": 3}]), tasks, json!({})));
    output.assert_times("a", &[(0.0, 50.0)]);
    let rest_of_c = 1000.0 - 2.0 * 0.93 * 0.96 * 50.0;
    output.assert_times("c", &[(0.0, 50.0 + rest_of_c / (2.0 * 0.96))]);
}

#[test]
fn a_change_of_phase_changes_both_rates() {
    // 100 s of cpu beside io, in which b does 93; then 100 s of io beside io, in which it does 51.
    let tasks =
        json!([phased("a", &[("cpu", 91.0), ("io", 51.0)]), {"name": "b", "work": 150, "kind": "io"}]);
    let output = run("round-robin", &on_hosts(1, tasks, json!({})));
    output.assert_times("a", &[(0.0, 200.0)]);
    output.assert_times("b", &[(0.0, 206.0)]);
    assert_close(output.metric("conflict_time"), 100.0);
}

#[test]
fn work_and_times_stretch_the_phases_in_proportion() {
    for (field, value) in [("work", json!(142)), ("times", json!({"h": 142}))] {
        let mut task = phased("a", &[("cpu", 9.1), ("memory", 0.0), ("io", 5.1)]);
        task[field] = value;
        let tasks = json!([task, {"name": "b", "work": 500, "kind": "io"}]);
        run("fcfs", &on_hosts(1, tasks, json!({}))).assert_times("a", &[(0.0, 200.0)]);
    }
}

#[test]
fn the_blind_policies_differ_in_where_they_start_a_task() {
    let tasks = json!([
        {"name": "a", "work": 100}, {"name": "b", "work": 10}, {"name": "c", "work": 100, "arrival": 50},
    ]);
    let scenario = on_hosts(2, tasks, json!({}));
    assert_eq!(run("fcfs", &scenario).places(), ["a@h-1", "b@h-1", "c@h-1"]);
    assert_eq!(run("round-robin", &scenario).places(), ["a@h-1", "b@h-2", "c@h-1"]);
    assert_eq!(run("reactive", &scenario).places(), ["a@h-1", "b@h-2", "c@h-2"]);
}

#[test]
fn the_lot_follows_the_seed_and_favours_nobody() {
    let first = |seed: u32| {
        let tasks = json!([{"name": "t", "count": 3, "work": 1}]);
        run("random", &on(json!([{"name": "h", "slots": 1}]), tasks, json!({"seed": seed})))
            .places()
            .remove(0)
    };
    let firsts: Vec<String> = (0..300).map(first).collect();
    assert_eq!(firsts[7], first(7));
    for task in ["t-1@h", "t-2@h", "t-3@h"] {
        assert!((70..130).contains(&firsts.iter().filter(|first| *first == task).count()), "{task}");
    }
}

#[test]
fn under_affinity_a_slot_takes_the_task_that_suits_its_neighbour() {
    // Beside io, the affinities are 0.51, 0.86 and 0.91.
    let tasks = json!([
        {"name": "first", "work": 93, "kind": "io"}, {"name": "io", "work": 500, "kind": "io"},
        {"name": "memory", "work": 500, "kind": "memory"}, {"name": "cpu", "work": 5000},
    ]);
    let output = run("affinity", &on_hosts(1, tasks, json!({})));
    assert_eq!(output.places(), ["first@h", "cpu@h", "io@h", "memory@h"]);
    output.assert_times("first", &[(0.0, 100.0)]);
}

#[test]
fn an_informed_task_waits_out_a_conflict_and_lets_others_pass() {
    let tasks = json!([
        {"name": "a", "work": 93, "kind": "io"}, {"name": "b", "work": 93, "kind": "io"}, {"name": "c", "work": 182},
    ]);
    let scenario = on_hosts(1, tasks, json!({}));
    let output = run("informed", &scenario);
    output.assert_times("c", &[(0.0, 200.0)]);
    output.assert_times("b", &[(100.0, 200.0)]);
    assert_close(output.metric("mean_wait"), 100.0 / 3.0);
    assert_says(
        "informed",
        &scenario,
        "b waits: it would conflict in every free slot. Even on h its io phase would meet a's io phase, an affinity of 0.51, below the threshold of 0.60.",
    );
}

#[test]
fn only_the_phases_that_would_overlap_count() {
    // a's io ends at 100 s, just as b's begins. With a little less cpu, b would meet it, and
    // waits until the next change on the host: the monitor's first verdict on a.
    let start_of_b = |cpu: f64| {
        let tasks =
            json!([phased("a", &[("io", 93.0), ("cpu", 500.0)]), phased("b", &[("cpu", cpu), ("io", 50.0)])]);
        run("informed", &on_hosts(1, tasks, json!({}))).0["runs"][1]["start"].as_f64().unwrap()
    };
    assert_eq!((start_of_b(91.0), start_of_b(90.0)), (0.0, 10.0));
}

#[test]
fn an_affinity_equal_to_the_threshold_is_no_conflict() {
    let scenario =
        on_hosts(1, json!([{"name": "t", "count": 2, "work": 51, "kind": "io"}]), json!({"threshold": 0.51}));
    let output = run("informed", &scenario);
    output.assert_times("t-2", &[(0.0, 100.0)]);
    assert_close(output.metric("conflict_time"), 0.0);
}

#[test]
fn a_task_waits_for_its_predecessors_and_is_stranded_behind_one_that_cannot_run() {
    let tasks = json!([
        {"name": "map", "count": 2, "work": 83}, {"name": "reduce", "work": 10, "after": ["map"]},
        {"name": "late", "work": 10, "after": ["map-1"], "arrival": 500},
        {"name": "huge", "work": 1, "cores": 64}, {"name": "behind", "work": 1, "after": ["huge", "map"]},
        {"name": "daemon"},
    ]);
    for item in beamlab::labs::menu::policies("colocate") {
        let output = run(item.policy, &on_hosts(1, tasks.clone(), json!({})));
        output.assert_times("reduce", &[(100.0, 110.0)]);
        output.assert_times("late", &[(500.0, 510.0)]);
        let left = output.0["unscheduled"].as_array().unwrap();
        assert_eq!(left.iter().map(|left| &left["task"]).collect::<Vec<_>>(), ["huge", "behind", "daemon"]);
        assert_eq!(left[1]["reason"], "it waits for \"huge\", which cannot run");
    }
}

#[test]
fn the_second_experiment_places_its_tasks_as_the_paper_describes() {
    let scenario = THREE_HOSTS.scenario();
    let [turns, reactive, informed] =
        ["round-robin", "reactive", "informed"].map(|policy| run(policy, &scenario));
    assert_eq!(turns.places(), ["A@host-1", "B@host-2", "D@host-3", "E@host-1", "C@host-2", "F@host-3"]);
    assert_eq!(informed.places(), ["A@host-1", "B@host-2", "D@host-3", "E@host-2", "C@host-3", "F@host-1"]);
    assert!(informed.metric("makespan") < reactive.metric("makespan"));
    assert!(reactive.metric("makespan") < turns.metric("makespan"));
    assert_eq!([&turns, &reactive, &informed].map(|output| output.metric("migrations")), [0.0, 2.0, 0.0]);
}

#[test]
fn in_the_first_experiment_affinity_beats_the_order_of_arrival() {
    let [affinity, fcfs] = ["affinity", "fcfs"].map(|policy| run(policy, &ONE_HOST.scenario()));
    assert!(affinity.metric("makespan") < fcfs.metric("makespan"));
    assert!(affinity.metric("conflict_time") < fcfs.metric("conflict_time"));
}

#[test]
fn the_timeline_begins_at_a_far_off_first_arrival() {
    let scenario = on_hosts(1, json!([{"name": "t", "work": 100, "arrival": 1.7e9}]), json!({}));
    let mut run = labs::start(scenario, Some("colocate"), Some("fcfs")).unwrap();
    for end in [120.0, 100.0] {
        run.step();
        let Body::Lanes(lanes) = &own_picture(&*run, None).timeline.body else {
            panic!("this is another chart")
        };
        assert_eq!(lanes.shown(), (1.7e9, 1.7e9 + end));
    }
}
