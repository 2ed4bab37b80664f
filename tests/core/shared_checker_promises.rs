//! The checker of shared machines holds a lab to each promise that it makes, and to no other.

use crate::support::scenario;
use beamlab::scenario::{Cluster, MachineId, TaskId};
use beamlab::schedule::Outcome::{Done, Evicted, Moved, Running, Stopped};
use beamlab::schedule::{Breach, Outcome, Room, Run, Schedule, Sharing, Unscheduled, check_shared};
use serde_json::{Value, json};

const STRICT: Sharing = Sharing {
    room: Room::Resources { default_slots: None },
    eligibility: true,
    outages: true,
    precedence: true,
    durations: true,
};
const POOLED: Sharing = Sharing { room: Room::Pool, ..STRICT };
const SLOWED: Sharing = Sharing { durations: false, ..STRICT };

const A: TaskId = TaskId(0);
const B: TaskId = TaskId(1);
const M: MachineId = MachineId(0);
const N: MachineId = MachineId(1);
const POOL: MachineId = MachineId::POOL;
const NEVER: f64 = f64::INFINITY;

fn cluster(machines: Value, tasks: Value) -> Cluster {
    Cluster::new(scenario(json!({"version": 1, "machines": machines, "tasks": tasks})))
}

/// Two plain machines, and a task of 10 s.
fn one_task() -> Cluster {
    cluster(json!([{"name": "m", "count": 2}]), json!([{"name": "a", "work": 10}]))
}

fn run(task: TaskId, machine: MachineId, start: f64, finish: f64, outcome: Outcome) -> Run {
    Run { task, machine, start, finish, outcome }
}

fn breaches(cluster: &Cluster, sharing: Sharing, runs: &[Run]) -> Vec<Breach> {
    leaving_out(&[], cluster, sharing, runs)
}

fn leaving_out(left: &[TaskId], cluster: &Cluster, sharing: Sharing, runs: &[Run]) -> Vec<Breach> {
    let unscheduled = left.iter().map(|&task| Unscheduled { task, reason: "no room".into() }).collect();
    check_shared(cluster, &Schedule { runs: runs.to_vec(), unscheduled, ..Schedule::default() }, sharing)
}

fn overfull(machine: MachineId, time: f64, resource: &str) -> Breach {
    Breach::Overfull { machine, time, resource: resource.into() }
}

#[test]
fn the_first_id_past_the_end_is_unknown() {
    let cluster = one_task();
    let only = |task, machine, sharing| breaches(&cluster, sharing, &[run(task, machine, 0.0, 10.0, Done)]);
    assert_eq!(only(A, N, STRICT), []);
    assert_eq!(only(B, N, STRICT), [Breach::UnknownId]);
    assert_eq!(only(A, MachineId(2), STRICT), [Breach::UnknownId]);
    assert_eq!(only(A, POOL, STRICT), [Breach::UnknownId]);
    assert_eq!(only(A, M, POOLED), [Breach::UnknownId]);
    assert_eq!(leaving_out(&[A, B], &cluster, STRICT, &[]), [Breach::UnknownId]);
}

#[test]
fn a_task_ends_once_and_an_interruption_is_no_end() {
    let cluster = one_task();
    let endings = |count| [Breach::Endings { task: A, count }];
    let done = run(A, M, 0.0, 10.0, Done);
    assert_eq!(leaving_out(&[A], &cluster, STRICT, &[done]), endings(2));
    assert_eq!(breaches(&cluster, STRICT, &[done, run(A, M, 10.0, NEVER, Running)]), endings(2));
    for outcome in [Moved, Evicted, Stopped] {
        let interrupted = [run(A, M, 0.0, 4.0, outcome)];
        assert_eq!(breaches(&cluster, STRICT, &interrupted), endings(0));
        assert_eq!(leaving_out(&[A], &cluster, STRICT, &interrupted), []);
    }
}

#[test]
fn a_task_may_start_again_only_once_it_has_left() {
    let again_at = |start| {
        breaches(&one_task(), STRICT, &[run(A, N, start, start + 10.0, Done), run(A, M, 0.0, 4.0, Evicted)])
    };
    assert_eq!(again_at(4.0), []);
    assert_eq!(again_at(3.0), [Breach::InTwoPlaces(A)]);
}

#[test]
fn a_run_goes_forward_and_has_no_finish_exactly_if_it_is_running() {
    let cluster = one_task();
    let wrong = [Breach::WrongTimes(A)];
    assert_eq!(breaches(&cluster, STRICT, &[run(A, M, 0.0, NEVER, Running)]), []);
    assert_eq!(breaches(&cluster, STRICT, &[run(A, M, 0.0, 10.0, Running)]), wrong);
    assert_eq!(leaving_out(&[A], &cluster, STRICT, &[run(A, M, 0.0, NEVER, Stopped)]), wrong);
    assert_eq!(leaving_out(&[A], &cluster, STRICT, &[run(A, M, 5.0, 4.0, Stopped)]), wrong);
}

#[test]
fn a_service_is_never_done() {
    let cluster = cluster(json!([{"name": "m"}]), json!([{"name": "service"}]));
    assert_eq!(breaches(&cluster, STRICT, &[run(A, M, 0.0, 10.0, Done)]), [Breach::WrongTimes(A)]);
}

#[test]
fn a_task_may_be_slowed_but_not_sped_up() {
    let until = |finish| breaches(&one_task(), SLOWED, &[run(A, M, 20.0, finish, Done)]);
    assert_eq!(until(35.0), []);
    assert_eq!(until(30.0), []);
    assert_eq!(until(29.0), [Breach::WrongTimes(A)]);
}

#[test]
fn a_move_keeps_progress_and_an_eviction_loses_it() {
    let cluster =
        cluster(json!([{"name": "m"}, {"name": "fast", "speed": 2}]), json!([{"name": "a", "work": 10}]));
    // 4 s on `m` do 4 of the work, and the other 6 take 3 s on `fast`.
    let life = |outcome, finish| {
        breaches(&cluster, SLOWED, &[run(A, M, 0.0, 4.0, outcome), run(A, N, 4.0, finish, Done)])
    };
    assert_eq!(life(Moved, 7.0), []);
    assert_eq!(life(Moved, 6.9), [Breach::WrongTimes(A)]);
    assert_eq!(life(Evicted, 7.0), [Breach::WrongTimes(A)]);
    assert_eq!(life(Evicted, 9.0), []);
    assert_eq!(leaving_out(&[A], &cluster, SLOWED, &[run(A, M, 0.0, 4.0, Moved)]), []);
}

#[test]
fn one_slowed_task_does_not_cover_for_another() {
    let cluster = cluster(json!([{"name": "m", "count": 2}]), json!([{"name": "a", "count": 2, "work": 10}]));
    let runs = [run(A, M, 0.0, 30.0, Done), run(B, N, 0.0, 9.0, Done)];
    assert_eq!(breaches(&cluster, SLOWED, &runs), [Breach::WrongTimes(B)]);
}

#[test]
fn each_phase_may_end_an_instant_early_and_no_more() {
    // At a Unix time an instant is 50 µs wide, so two phases and the finish allow 150 µs.
    const UNIX: f64 = 1.7e9;
    let phases = json!([{"kind": "cpu", "work": 1}, {"kind": "io", "work": 1}]);
    let cluster = cluster(json!([{"name": "m"}]), json!([{"name": "a", "phases": phases}]));
    let short_by = |seconds: f64| breaches(&cluster, SLOWED, &[run(A, M, UNIX, UNIX + 2.0 - seconds, Done)]);
    assert_eq!(short_by(140e-6), []);
    assert_eq!(short_by(160e-6), [Breach::WrongTimes(A)]);
}

#[test]
fn a_predecessor_that_is_not_done_holds_its_successor_back() {
    let tasks = json!([{"name": "a", "work": 10}, {"name": "b", "work": 1, "after": ["a"]}]);
    let cluster = cluster(json!([{"name": "m", "count": 2}]), tasks);
    let successor = run(B, N, 20.0, 21.0, Done);
    let early = [Breach::BeforePredecessor(B)];
    assert_eq!(leaving_out(&[A], &cluster, STRICT, &[run(A, M, 0.0, 4.0, Evicted), successor]), early);
    let runs = [run(A, M, 0.0, NEVER, Running), successor];
    assert_eq!(breaches(&cluster, STRICT, &runs), early);
    assert_eq!(breaches(&cluster, Sharing { precedence: false, ..STRICT }, &runs), []);
}

#[test]
fn a_rule_binds_only_a_lab_that_promises_eligibility() {
    let cluster = cluster(json!([{"name": "m"}]), json!([{"name": "a", "work": 10, "rules": ["zone=eu"]}]));
    let runs = [run(A, M, 0.0, 10.0, Done)];
    assert_eq!(breaches(&cluster, STRICT, &runs), [Breach::Ineligible(A)]);
    assert_eq!(breaches(&cluster, Sharing { eligibility: false, ..STRICT }, &runs), []);
}

#[test]
fn a_run_may_touch_an_outage_but_not_enter_it() {
    let machines = json!([{"name": "m", "outages": [{"from": 20, "to": 25}]}]);
    let cluster = cluster(machines, json!([{"name": "a", "work": 10}]));
    let from = |start, sharing| breaches(&cluster, sharing, &[run(A, M, start, start + 10.0, Done)]);
    assert_eq!(from(10.0, STRICT), []);
    assert_eq!(from(25.0, STRICT), []);
    for start in [11.0, 18.0, 24.0] {
        assert_eq!(from(start, STRICT)[0], Breach::DuringOutage(A));
        assert_eq!(from(start, Sharing { outages: false, ..STRICT }), []);
    }
}

/// Two copies of a task of 10 s, which share a machine from 5 to 10.
fn side_by_side(mut machine: Value, mut task: Value, room: Room) -> Vec<Breach> {
    machine["name"] = json!("m");
    task["name"] = json!("a");
    task["count"] = json!(2);
    task["work"] = json!(10);
    let runs = [run(A, M, 0.0, 10.0, Done), run(B, M, 5.0, 15.0, Done)];
    breaches(&cluster(json!([machine]), json!([task])), Sharing { room, ..STRICT }, &runs)
}

#[test]
fn memory_and_counted_resources_may_be_filled_but_not_passed() {
    let task = json!({"memory": 3, "needs": {"gpu": 2}});
    let with = |memory: u32, gpu: u32| {
        let machine = json!({"cores": 2, "memory": memory, "resources": {"gpu": gpu}});
        side_by_side(machine, task.clone(), STRICT.room)
    };
    assert_eq!(with(6, 4), []);
    assert_eq!(with(5, 4), [overfull(M, 5.0, "memory")]);
    assert_eq!(with(6, 3), [overfull(M, 5.0, "gpu")]);
}

#[test]
fn a_machine_has_its_own_slots_or_else_the_labs() {
    let rooms = |default_slots| {
        [Room::Slots { default_slots }, Room::Resources { default_slots: Some(default_slots) }]
    };
    let full = [overfull(M, 5.0, "slots")];
    for room in rooms(1) {
        assert_eq!(side_by_side(json!({"cores": 2}), json!({}), room), full);
        assert_eq!(side_by_side(json!({"cores": 2, "slots": 2}), json!({}), room), []);
    }
    for room in rooms(2) {
        assert_eq!(side_by_side(json!({"cores": 2}), json!({}), room), []);
        assert_eq!(side_by_side(json!({"cores": 2, "slots": 1}), json!({}), room), full);
    }
}

#[test]
fn cores_do_not_count_where_slots_alone_do() {
    assert_eq!(side_by_side(json!({"cores": 1}), json!({}), Room::Slots { default_slots: 2 }), []);
}

#[test]
fn the_pool_runs_at_the_mean_speed_and_has_the_cores_that_are_up() {
    // The mean speed is 3, so 30 of work takes 10 s. There are 3 cores, but only 1 from 20 to 30.
    let machines = json!([
        {"name": "m", "speed": 2},
        {"name": "n", "speed": 4, "cores": 2, "outages": [{"from": 20, "to": 30}]},
    ]);
    let tasks = json!([{"name": "a", "work": 30, "cores": 3}, {"name": "b", "work": 30}]);
    let cluster = cluster(machines, tasks);
    let starting = |a: f64, b: f64| {
        breaches(&cluster, POOLED, &[run(A, POOL, a, a + 10.0, Done), run(B, POOL, b, b + 10.0, Done)])
    };
    assert_eq!(starting(10.0, 20.0), []);
    assert_eq!(starting(30.0, 20.0), []);
    assert_eq!(starting(0.0, 9.0), [overfull(POOL, 9.0, "cores")]);
    assert_eq!(starting(15.0, 0.0), [overfull(POOL, 20.0, "cores")]);
    assert_eq!(starting(29.0, 0.0), [overfull(POOL, 29.0, "cores")]);
    let at_the_best_speed = [run(A, POOL, 0.0, 7.5, Done)];
    assert_eq!(leaving_out(&[B], &cluster, POOLED, &at_the_best_speed), [Breach::WrongTimes(A)]);
}

#[test]
fn a_task_of_no_work_skips_none() {
    let cluster = cluster(json!([{"name": "m"}]), json!([{"name": "a", "work": 0}]));
    assert_eq!(breaches(&cluster, SLOWED, &[run(A, M, 0.0, 0.0, Done)]), []);
}

#[test]
fn preempted_runs_must_add_up_to_the_task_at_each_machines_pace() {
    use Outcome::Preempted;
    let cluster =
        cluster(json!([{"name": "m"}, {"name": "n", "speed": 2}]), json!([{"name": "a", "work": 10}]));
    let wrong = [Breach::WrongTimes(A)];
    let life = |outcome, finish| {
        let runs =
            [run(A, M, 0.0, 3.0, Preempted), run(A, M, 5.0, 6.0, outcome), run(A, N, 7.0, finish, Done)];
        breaches(&cluster, STRICT, &runs)
    };
    assert_eq!(life(Preempted, 10.0), []);
    assert_eq!(life(Preempted, 9.9), wrong);
    assert_eq!(life(Preempted, 10.1), wrong);
    assert_eq!(life(Evicted, 10.0), wrong);
    assert_eq!(
        breaches(&cluster, STRICT, &[run(A, M, 0.0, 6.0, Done), run(A, M, 6.0, 10.0, Preempted)]),
        wrong
    );
    let never_done = breaches(&cluster, STRICT, &[run(A, M, 0.0, 10.0, Preempted)]);
    assert_eq!(never_done, [Breach::Endings { task: A, count: 0 }]);
    let overlapping = [run(A, M, 0.0, 4.0, Preempted), run(A, N, 3.0, 6.0, Done)];
    assert_eq!(breaches(&cluster, STRICT, &overlapping), [Breach::InTwoPlaces(A)]);
}
