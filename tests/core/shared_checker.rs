//! The checker of shared machines finds each kind of fault, and tasks are released in the right order.

use crate::support::scenario;
use beamlab::labs::waits::Waits;
use beamlab::scenario::{Cluster, MachineId, TaskId};
use beamlab::schedule::{Breach, Outcome, Room, Run, Schedule, Sharing, Unscheduled, check_shared};
use serde_json::json;

fn breaches(spoil: impl Fn(&mut Vec<Run>)) -> Vec<Breach> {
    let cluster = Cluster::new(scenario(json!({"version": 1,
        "machines": [{"name": "m", "cores": 2, "outages": [{"from": 50, "to": 60}]}, {"name": "thin", "cores": 0.5}],
        "tasks": [{"name": "a", "count": 3, "work": 10, "arrival": 1}, {"name": "b", "work": 5, "after": ["a"]}]})));
    let run = |(task, start, finish)| Run {
        task: TaskId(task),
        machine: MachineId(0),
        start,
        finish,
        outcome: Outcome::Done,
    };
    let mut runs = [(0, 1.0, 11.0), (1, 1.0, 11.0), (2, 11.0, 21.0), (3, 21.0, 26.0)].map(run).to_vec();
    spoil(&mut runs);
    let room = Room::Resources { default_slots: None };
    let sharing = Sharing { room, eligibility: true, outages: true, precedence: true, durations: true };
    check_shared(&cluster, &Schedule { runs, ..Schedule::default() }, sharing)
}

fn moved(task: usize, by: f64) -> Vec<Breach> {
    breaches(|runs| (runs[task].start, runs[task].finish) = (runs[task].start + by, runs[task].finish + by))
}

#[test]
fn each_fault_is_found() {
    assert_eq!(breaches(|_| ()), []);
    assert_eq!(moved(0, -1.0), [Breach::BeforeArrival(TaskId(0))]);
    assert_eq!(
        moved(2, -1.0),
        [Breach::Overfull { machine: MachineId(0), time: 10.0, resource: "cores".into() }]
    );
    assert_eq!(moved(3, -1.0), [Breach::BeforePredecessor(TaskId(3))]);
    assert_eq!(moved(3, 25.0)[0], Breach::DuringOutage(TaskId(3)));
    assert_eq!(breaches(|runs| runs[3].finish = 27.0), [Breach::WrongTimes(TaskId(3))]);
    assert_eq!(breaches(|runs| runs[3].machine = MachineId(1))[0], Breach::Ineligible(TaskId(3)));
    assert_eq!(breaches(|runs| runs.truncate(3)), [Breach::Endings { task: TaskId(3), count: 0 }]);
    assert_eq!(
        breaches(|runs| runs.push(Run { outcome: Outcome::Moved, ..runs[3] })),
        [Breach::InTwoPlaces(TaskId(3))]
    );
}

#[test]
fn a_task_waits_for_a_whole_row_or_for_one_copy() {
    let cluster = Cluster::new(scenario(json!({"version": 1, "tasks": [
        {"name": "a", "count": 2}, {"name": "all", "after": ["a", "a-1"]},
        {"name": "one", "count": 2, "after": ["a-2"]}, {"name": "last", "after": ["all"]}]})));
    let mut waits = Waits::new(&cluster);
    assert!(waits.is_ready(&cluster, TaskId(0)) && !waits.is_ready(&cluster, TaskId(2)));
    let mut left = vec![Unscheduled { task: TaskId(0), reason: "no room".into() }];
    waits.strand(&cluster, &mut left);
    assert_eq!(left.iter().map(|left| left.task.0).collect::<Vec<_>>(), [0, 2, 5]);
    assert_eq!(&*left[2].reason, "it waits for \"all\", which cannot run");
    assert_eq!(waits.finish(&cluster, TaskId(1)), [TaskId(3), TaskId(4)]);
    assert_eq!(waits.finish(&cluster, TaskId(0)), [TaskId(2)]);
}
