//! Where a task is sent, and whether that was a choice or a tie.

use super::{begin, of, own, runs};
use beamlab::labs::Picture;
use beamlab::scenario::link::Selection;
use serde_json::{Value, json};

/// One task has arrived, and has been sent.
fn first_dispatch(policy: &str, machines: Value) -> Picture {
    let mut run = begin(policy, &of(machines, json!([{"name": "t", "work": 4}])));
    run.step();
    run.step();
    run.picture(&Selection::default())
}

#[test]
fn round_robin_goes_round_and_passes_over_a_machine_that_is_too_small() {
    let scenario = of(
        json!([{"name": "x", "cores": 4}, {"name": "y"}, {"name": "z", "cores": 4}]),
        json!([{"name": "t", "count": 4, "work": 1}, {"name": "wide", "work": 1, "cores": 2}]),
    );
    assert_eq!(
        runs("round-robin", &scenario),
        ["t-1 x 0-1", "t-2 y 0-1", "t-3 z 0-1", "t-4 x 0-1", "wide z 0-1"]
    );
}

#[test]
fn only_equal_finishes_are_called_a_tie() {
    for policy in ["mct", "min-min"] {
        let is_tie = |speed: u32| {
            own(&first_dispatch(policy, json!([{"name": "x"}, {"name": "y", "speed": speed}]))).tie.is_some()
        };
        assert_eq!([is_tie(1), is_tie(2)], [true, false], "{policy}");
    }
}

#[test]
fn a_lone_machine_is_not_called_a_choice() {
    let is_forced = |count: u32| {
        first_dispatch("mct", json!([{"name": "m", "count": count}])).sentence.contains("no other choice")
    };
    assert_eq!([is_forced(1), is_forced(2)], [true, false]);
}

#[test]
fn satisfactions_that_differ_by_the_rounding_of_a_unix_time_tie_and_the_earlier_finish_wins() {
    // Either task, sent first, would take twice its deadline.
    let late =
        |name, work: f64| json!({"name": name, "work": work, "deadline": work / 2.0, "arrival": 1.7e9});
    for short in [0.1, 0.2, 0.3, 0.4, 0.6] {
        let scenario = of(json!([{"name": "m"}]), json!([late("long", 0.7), late("short", short)]));
        assert!(runs("qts", &scenario)[1].starts_with("short m 1700000000-"), "{short}");
    }
}
