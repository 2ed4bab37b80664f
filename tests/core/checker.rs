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

#[test]
fn the_first_id_past_the_end_is_unknown() {
    assert_eq!(violations(|schedule| schedule.runs[0].machine = MachineId(2)), [Violation::UnknownId]);
    assert_eq!(violations(|schedule| schedule.runs[0].task = TaskId(3)), [Violation::UnknownId]);
    assert_eq!(violations(|schedule| schedule.unscheduled[0].task = TaskId(3)), [Violation::UnknownId]);
}

#[test]
fn a_task_may_not_both_run_and_be_left_out() {
    let both = violations(|it| it.unscheduled.push(Unscheduled { task: TaskId(1), reason: "lazy".into() }));
    assert!(both.contains(&Violation::Appearances { task: TaskId(1), count: 2 }));
}

#[test]
fn a_service_has_no_run_time_and_so_may_not_run() {
    let found = violations(|schedule| {
        schedule.unscheduled.clear();
        schedule.runs.push(Run { task: TaskId(2), start: 7.0, finish: 9.0, ..schedule.runs[1] });
        schedule.point = Point { makespan: 9.0, cost: 9.0 };
    });
    assert_eq!(found, [Violation::Ineligible(TaskId(2))]);
}

#[test]
fn a_run_of_the_right_length_may_not_start_before_zero() {
    let found = violations(|schedule| {
        schedule.runs[0].start = -1.0;
        schedule.runs[0].finish = 4.0;
    });
    assert_eq!(found, [Violation::WrongTimes(TaskId(0))]);
}

#[test]
fn a_long_run_is_caught_and_billed_as_it_stands() {
    // `b` runs from 5 to 8 in place of 7, at 1 a second.
    let expected = [
        Violation::WrongTimes(TaskId(1)),
        Violation::WrongMakespan { actual: 8.0 },
        Violation::WrongCost { actual: 8.0 },
    ];
    assert_eq!(violations(|schedule| schedule.runs[1].finish = 8.0), expected);
}

#[test]
fn an_overlap_is_caught_in_whatever_order_the_runs_are_listed() {
    let found = violations(|schedule| {
        schedule.runs[1].start = 1.0;
        schedule.runs[1].finish = 3.0;
        schedule.runs.reverse();
        schedule.point.makespan = 5.0;
    });
    assert_eq!(found, [Violation::Overlap { machine: MachineId(0), first: TaskId(0), second: TaskId(1) }]);
}

#[test]
fn a_task_may_not_run_if_its_predecessor_never_does() {
    let found = pipeline_violations(|schedule| {
        schedule.runs.remove(0);
        schedule.unscheduled.push(Unscheduled { task: TaskId(0), reason: "lazy".into() });
        schedule.point.cost = 5.0;
    });
    assert_eq!(found, [Violation::WronglyUnscheduled(TaskId(0)), Violation::BeforePredecessor(TaskId(1))]);
}

#[test]
fn a_task_is_rightly_left_out_with_its_predecessor() {
    let found = pipeline_violations(|schedule| {
        let unscheduled = [0, 1].map(|id| Unscheduled { task: TaskId(id), reason: "lazy".into() }).to_vec();
        *schedule = Schedule { unscheduled, ..Schedule::default() };
    });
    assert_eq!(found, [Violation::WronglyUnscheduled(TaskId(0))]);
}

#[test]
fn a_bill_is_rounded_up_to_whole_steps_but_not_for_a_rounding_error() {
    // At 1 a second. 0.1 + 0.2 is a little over three steps of 0.1 in floating point.
    for (startup, work, billing, cost) in [(2.0, 5.0, 3.0, 9.0), (2.0, 4.0, 3.0, 6.0), (0.1, 0.2, 0.1, 0.3)] {
        let cluster = Cluster::new(scenario(json!({
            "version": 1,
            "machines": [{"name": "m", "price": 3600, "startup": startup, "billing": billing}],
            "tasks": [{"name": "a", "work": work}],
        })));
        let finish = startup + work;
        let run =
            Run { task: TaskId(0), machine: MachineId(0), start: startup, finish, outcome: Outcome::Done };
        let claiming = |cost| {
            let point = Point { makespan: finish, cost };
            check(&cluster, &Schedule { runs: vec![run], unscheduled: Vec::new(), point })
        };
        assert_eq!(claiming(cost), []);
        assert!(matches!(claiming(cost + billing)[..], [Violation::WrongCost { .. }]));
    }
}
