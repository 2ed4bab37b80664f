//! Where the clock starts changes nothing.

use super::generator::generate;
use super::{assert_feasible, sharing};
use crate::support::{scenario, solve_in};
use beamlab::labs::menu::{Item, MENU};
use beamlab::scenario::{Cluster, MachineId, Scenario, Task, TaskId};
use beamlab::schedule::{Breach, Outcome, Point, Run, Schedule, Violation, check, check_shared};
use serde_json::json;
use std::rc::Rc;

const UNIX: f64 = 1.7e9;

fn timed_policies() -> impl Iterator<Item = &'static Item> {
    MENU.iter().filter(|item| item.lab != "plan")
}

fn moved(mut scenario: Scenario, by: f64) -> Scenario {
    for outage in scenario.machines.iter_mut().flat_map(|machine| &mut Rc::make_mut(machine).outages) {
        outage.from += by;
        outage.to += by;
    }
    for task in scenario.tasks.iter_mut().map(Rc::make_mut) {
        task.arrival += by;
        task.autoscale.iter_mut().flat_map(|autoscale| &mut autoscale.load).for_each(|point| point[0] += by);
    }
    scenario
}

fn assert_moved(before: &[Run], after: &[Run], by: f64, context: &str) {
    assert_eq!(before.len(), after.len(), "{context}");
    let is_moved = |old: f64, new: f64| old + by == new || (new - by - old).abs() < 1e-4;
    for (old, new) in before.iter().zip(after) {
        let is_alike = (old.task, old.machine, old.outcome) == (new.task, new.machine, new.outcome);
        assert!(
            is_alike && is_moved(old.start, new.start) && is_moved(old.finish, new.finish),
            "{context}: {old:?} became {new:?}"
        );
    }
}

#[test]
fn moving_every_instant_moves_the_schedule_and_nothing_else() {
    for seed in 0..40 {
        let original = scenario(generate(seed));
        for item in timed_policies() {
            let before = solve_in(item.lab, item.policy, original.clone());
            let old = before.schedules().remove(0);
            for by in [7.0, 0.37, UNIX, UNIX + 1.37] {
                let context = format!("{} {}, seed {seed}, moved by {by}", item.lab, item.policy);
                let scenario = moved(original.clone(), by);
                let after = solve_in(item.lab, item.policy, scenario.clone());
                assert_feasible(item, &scenario, &*after);
                let new = after.schedules().remove(0);
                assert_moved(&old.runs, &new.runs, by, &context);
                assert_eq!(old.unscheduled, new.unscheduled, "{context}");
                assert_eq!(before.status().step, after.status().step, "{context}");
                for (old, new) in before.metrics().iter().zip(after.metrics()) {
                    let shift =
                        if old.key.starts_with("makespan") && new.value != Some(0.0) { by } else { 0.0 };
                    let is_alike = match old.value.zip(new.value) {
                        Some((old, new)) => (new - shift - old).abs() < 1e-3,
                        None => old.value == new.value,
                    };
                    assert!(is_alike, "{context}: {old:?} became {new:?}");
                }
            }
        }
    }
}

#[test]
fn a_task_at_zero_does_not_blur_those_at_a_unix_time() {
    for seed in 0..12 {
        let mut original = scenario(generate(seed));
        // The end of a load curve would end the run.
        original.tasks.iter_mut().for_each(|task| Rc::make_mut(task).autoscale = None);
        let with_early_task = |by: f64| {
            let mut scenario = moved(original.clone(), by);
            scenario.tasks.push(Rc::new(Task { name: "early".into(), work: Some(1.0), ..Task::default() }));
            scenario
        };
        let early = TaskId(original.task_count() as u32);
        for item in timed_policies() {
            let [near, far] = [100.0, UNIX].map(|by| {
                let scenario = with_early_task(by);
                let run = solve_in(item.lab, item.policy, scenario.clone());
                assert_feasible(item, &scenario, &*run);
                let mut runs = run.schedules().remove(0).runs;
                runs.retain(|run| run.task != early);
                (runs, run.status().step)
            });
            let context = format!("{} {}, seed {seed}", item.lab, item.policy);
            assert_moved(&near.0, &far.0, UNIX - 100.0, &context);
            assert_eq!(near.1, far.1, "{context}");
        }
    }
}

#[test]
fn work_at_a_unix_time_takes_as_long_as_it_should() {
    let tasks = json!([{"name": "a", "work": 1.5, "count": 100, "arrival": UNIX}, {"name": "b", "work": 10, "arrival": UNIX + 1.0}]);
    let scenario = scenario(json!({"version": 1, "machines": [{"name": "m", "slots": 1}], "tasks": tasks}));
    for item in timed_policies() {
        let schedule = solve_in(item.lab, item.policy, scenario.clone()).schedules().remove(0);
        assert_eq!(schedule.point.makespan, UNIX + 160.0, "{} {}", item.lab, item.policy);
    }
}

#[test]
fn the_checkers_miss_no_work_at_a_unix_time() {
    let tasks = json!([{"name": "a", "work": 1.5, "arrival": UNIX}]);
    let cluster = Cluster::new(scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": tasks})));
    let task = TaskId(0);
    let lasting = |seconds: f64, machine| Schedule {
        runs: vec![Run { task, machine, start: UNIX, finish: UNIX + seconds, outcome: Outcome::Done }],
        unscheduled: Vec::new(),
        point: Point { makespan: UNIX + seconds, cost: 0.0 },
    };
    for short in [0.0, 1.499] {
        assert_eq!(check(&cluster, &lasting(short, MachineId(0))), [Violation::WrongTimes(task)]);
        for item in timed_policies() {
            let machine = if item.lab == "admit" { MachineId::POOL } else { MachineId(0) };
            assert_eq!(check_shared(&cluster, &lasting(1.5, machine), sharing(item)), []);
            assert_eq!(
                check_shared(&cluster, &lasting(short, machine), sharing(item)),
                [Breach::WrongTimes(task)]
            );
        }
    }
}
