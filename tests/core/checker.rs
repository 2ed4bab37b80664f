//! The checker must catch each way of being wrong.

use crate::support::scenario;
use beamlab::scenario::{Cluster, MachineId, TaskId};
use beamlab::schedule::{Outcome, Point, Run, Schedule, Unscheduled, Violation, check};
use serde_json::json;

/// What the checker says once `spoil` has had its way with a right schedule.
fn violations(spoil: impl FnOnce(&mut Schedule)) -> Vec<Violation> {
    let cluster = Cluster::new(scenario(json!({
        "version": 1,
        "machines": [{"name": "eu", "speed": 2, "price": 3600, "labels": {"zone": "eu"}}, {"name": "us", "speed": 2, "price": 3600}],
        "tasks": [{"name": "a", "work": 10, "rules": ["zone=eu"]}, {"name": "b", "work": 4}, {"name": "service"}],
    })));
    let run = |task, start, finish| Run {
        task: TaskId(task),
        machine: MachineId(0),
        start,
        finish,
        outcome: Outcome::Done,
    };
    let mut schedule = Schedule {
        runs: vec![run(0, 0.0, 5.0), run(1, 5.0, 7.0)],
        unscheduled: vec![Unscheduled { task: TaskId(2), reason: "a service".into() }],
        point: Point { makespan: 7.0, cost: 7.0 },
    };
    spoil(&mut schedule);
    check(&cluster, &schedule)
}

#[test]
fn a_right_schedule_passes() {
    assert_eq!(violations(|_| {}), []);
}

#[test]
fn a_task_may_not_vanish_or_run_twice() {
    assert_eq!(
        violations(|schedule| schedule.unscheduled.clear()),
        [Violation::Appearances { task: TaskId(2), count: 0 }]
    );
    let twice = violations(|schedule| schedule.runs.push(Run { machine: MachineId(1), ..schedule.runs[1] }));
    assert!(twice.contains(&Violation::Appearances { task: TaskId(1), count: 2 }));
}

#[test]
fn a_task_that_could_run_may_not_be_left_out() {
    let left_out = violations(|schedule| {
        schedule.runs.pop();
        schedule.unscheduled.push(Unscheduled { task: TaskId(1), reason: "lazy".into() });
        schedule.point = Point { makespan: 5.0, cost: 5.0 };
    });
    assert_eq!(left_out, [Violation::WronglyUnscheduled(TaskId(1))]);
}

#[test]
fn a_broken_rule_is_caught() {
    assert_eq!(
        violations(|schedule| schedule.runs[0].machine = MachineId(1)),
        [Violation::Ineligible(TaskId(0))]
    );
}

#[test]
fn a_short_run_is_caught() {
    let expected = [Violation::WrongTimes(TaskId(0)), Violation::WrongCost { actual: 6.0 }];
    assert_eq!(violations(|schedule| schedule.runs[0].finish = 4.0), expected);
}

#[test]
fn an_overlap_is_caught() {
    let overlap = Violation::Overlap { machine: MachineId(0), first: TaskId(0), second: TaskId(1) };
    let found = violations(|schedule| (schedule.runs[1].start, schedule.runs[1].finish) = (4.0, 6.0));
    assert_eq!(found, [overlap, Violation::WrongMakespan { actual: 6.0 }]);
}

#[test]
fn an_unknown_machine_is_caught_without_a_panic() {
    assert_eq!(violations(|schedule| schedule.runs[0].machine = MachineId(9)), [Violation::UnknownId]);
}

/// The same for a pipeline: `a` boots, is sent and runs from 10 to 15, and `b` follows on another machine.
fn pipeline_violations(spoil: impl FnOnce(&mut Schedule)) -> Vec<Violation> {
    let cluster = Cluster::new(scenario(json!({
        "version": 1,
        "machines": [
            {"name": "hourly", "price": 2, "startup": 10, "billing": 3600, "bandwidth": 50},
            {"name": "metered", "price": 3600, "startup": 1},
            {"name": "unused", "price": 99, "startup": 500},
        ],
        "tasks": [{"name": "a", "work": 3, "size": 100}, {"name": "b", "work": 4, "after": ["a"]}],
    })));
    let run = |id, start, finish| Run {
        task: TaskId(id),
        machine: MachineId(id),
        start,
        finish,
        outcome: Outcome::Done,
    };
    let (runs, point) =
        (vec![run(0, 10.0, 15.0), run(1, 15.0, 19.0)], Point { makespan: 19.0, cost: 2.0 + 5.0 });
    let mut schedule = Schedule { runs, unscheduled: Vec::new(), point };
    spoil(&mut schedule);
    check(&cluster, &schedule)
}

#[test]
fn boots_transfers_precedence_and_bills_are_checked() {
    assert_eq!(pipeline_violations(|_| {}), []);
    let moved =
        |start, finish| pipeline_violations(|it| (it.runs[0].start, it.runs[0].finish) = (start, finish));
    assert_eq!(moved(9.0, 14.0), [Violation::BeforeBoot(TaskId(0))]);
    assert_eq!(moved(10.0, 13.0), [Violation::WrongTimes(TaskId(0))]);
    assert_eq!(moved(11.0, 16.0), [Violation::BeforePredecessor(TaskId(1))]);
    let unrounded = pipeline_violations(|schedule| schedule.point.cost = 2.0 * 15.0 / 3600.0 + 5.0);
    assert_eq!(unrounded, [Violation::WrongCost { actual: 7.0 }]);
}
