//! What holds for every policy on any scenario. The checks share no code with the lab.

use super::on;
use crate::support::{seeded, solve_in};
use beamlab::labs::{self, Picture, menu};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::{Outcome, Room, Run, Sharing, check_shared};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use std::cell::Cell;

const KINDS: [&str; 3] = ["cpu", "memory", "io"];

fn scenarios() -> impl Strategy<Value = Scenario> {
    let host = (1..3u32, 1..4u32, select(&[1.0, 1.0, 1.5, 2.0][..]), any::<bool>());
    let phase = (select(&["cpu", "memory", "io", "io"][..]), 0..30u32);
    let task = (1..4u32, vec(phase, 1..4), 0..4u32, option::weighted(0.2, 0..8usize), 0..10u32);
    let monitor = (select(&[0.1, 0.3, 1.0][..]), select(&[0.0, 0.1, 0.6][..]), select(&[0.0, 7.0, 30.0][..]));
    (vec(host, 1..4), vec(task, 1..9), monitor, option::of(vec(2..=10u32, 9)), any::<u32>()).prop_map(
        |(hosts, tasks, (alpha, noise, pause), entries, seed)| {
            let hosts = hosts.into_iter().enumerate().map(|(row, (count, slots, speed, is_near))| {
                json!({"name": format!("h{row}"), "count": count, "slots": slots, "speed": speed, "labels": {"near": is_near}})
            });
            let tasks = tasks.into_iter().enumerate().map(|(row, (count, phases, arrival, after, quirk))| {
                let phases: Vec<Value> = phases.iter().map(|(kind, work)| json!({"kind": kind, "work": 10 * work})).collect();
                let mut task = json!({"name": format!("t{row}"), "count": count, "phases": phases, "arrival": 25 * arrival});
                task["after"] = json!(Vec::from_iter(after.filter(|&other| other < row).map(|other| format!("t{other}"))));
                match quirk {
                    0 => task["rules"] = json!(["near=eq-true"]),
                    1 => task["times"] = json!({"h0": 123}),
                    2 => task["work"] = json!(200),
                    _ => {}
                }
                task
            });
            let history = json!({"t0": {"phases": [{"kind": "cpu", "work": 50}, {"kind": "io", "work": 100}]}});
            let mut settings = json!({"alpha": alpha, "noise": noise, "spikes": noise / 3.0, "migration_time": pause, "seed": seed, "history": history});
            for (cell, tenths) in entries.into_iter().flatten().enumerate() {
                settings["matrix"][KINDS[cell / 3]][KINDS[cell % 3]] = json!(f64::from(tenths) / 10.0);
            }
            on(hosts.collect(), tasks.collect(), settings)
        },
    )
}

/// The share of its work that each task receives from these runs, by integrating the matrix over time.
fn shares_received(cluster: &Cluster, runs: &[Run]) -> Vec<f64> {
    // The kind that a task is in at this share of its work, and the share at which that ends.
    let phase = |run: &Run, share: f64| {
        let phases = &cluster.task(run.task).phases;
        let (whole, mut end) = (phases.iter().map(|phase| phase.work).sum::<f64>(), 0.0);
        let mut ends = phases.iter().filter(|phase| phase.work > 0.0).map(|phase| {
            end += phase.work / whole;
            (&phase.kind, end)
        });
        let last = phases.iter().rfind(|phase| phase.work > 0.0).unwrap_or(&phases[0]);
        ends.find(|&(_, end)| share < end - 1e-11).unwrap_or((&last.kind, f64::INFINITY))
    };
    let mut instants: Vec<f64> = runs.iter().flat_map(|run| [run.start, run.finish]).collect();
    instants.sort_by(f64::total_cmp);
    let (mut shares, matrix) = (vec![0.0; cluster.tasks().len()], &cluster.scenario().colocate.matrix);
    for pair in instants.windows(2) {
        let active: Vec<&Run> =
            runs.iter().filter(|run| run.start <= pair[0] && pair[0] < run.finish).collect();
        let mut left = pair[1] - pair[0];
        while left > 0.0 {
            let state = |run: &Run| phase(run, shares[run.task.index()]);
            let pace = |run: &&Run| {
                let neighbours =
                    active.iter().filter(|other| other.machine == run.machine && other.task != run.task);
                let rate: f64 = neighbours.map(|other| matrix[state(run).0][state(other).0]).product();
                rate / cluster.seconds(run.task, run.machine).unwrap()
            };
            let paces: Vec<f64> = active.iter().map(pace).collect();
            let until_change =
                active.iter().zip(&paces).map(|(run, pace)| (state(run).1 - shares[run.task.index()]) / pace);
            let time = until_change.fold(left, f64::min);
            active.iter().zip(paces).for_each(|(run, pace)| shares[run.task.index()] += pace * time);
            left -= time;
        }
    }
    shares
}

/// The runs, with the slots that a migration holds: the new one from its start, and the old one until its end
/// unless a trade takes that over. Also the number of trades.
fn with_held_slots(runs: &[Run], pause: f64) -> (Vec<Run>, usize) {
    let next = |index: usize| runs[index + 1..].iter().find(|run| run.task == runs[index].task).unwrap();
    let moved = (0..runs.len()).filter(|&index| runs[index].outcome == Outcome::Moved);
    let mut moves: Vec<(&Run, &Run)> = moved.map(|index| (&runs[index], next(index))).collect();
    let (mut held, mut trades) = (runs.to_vec(), 0);
    while let Some((from, to)) = moves.pop() {
        assert!(
            (to.start - from.finish - pause).abs() < 1e-4 && from.machine != to.machine,
            "{from:?} {to:?}"
        );
        let is_opposite = |(back, forth): &(&Run, &Run)| {
            (back.machine, forth.machine, back.finish) == (to.machine, from.machine, from.finish)
        };
        if let Some(partner) = moves.iter().position(is_opposite) {
            moves.remove(partner);
            trades += 1;
        }
        held.extend([from.machine, to.machine].map(|machine| Run {
            machine,
            start: from.finish,
            finish: to.start,
            ..*from
        }));
    }
    (held, trades)
}

#[test]
fn each_task_receives_exactly_its_work_and_no_host_exceeds_its_slots() {
    let (moves, trades) = (Cell::new(0), Cell::new(0));
    let check = |scenario: Scenario| {
        let cluster = Cluster::new(scenario.clone());
        for item in menu::policies("colocate") {
            let schedule = solve_in("colocate", item.policy, scenario.clone()).schedules().remove(0);
            let room = Room::Slots { default_slots: 2 };
            let sharing =
                Sharing { room, eligibility: true, outages: false, precedence: true, durations: false };
            prop_assert_eq!(check_shared(&cluster, &schedule, sharing), [], "{}", item.policy);
            let shares = shares_received(&cluster, &schedule.runs);
            for run in schedule.runs.iter().filter(|run| cluster.seconds(run.task, run.machine) > Some(0.0)) {
                let is_over = schedule.runs.iter().any(|last| {
                    last.task == run.task && cluster.seconds(last.task, last.machine) == Some(0.0)
                });
                let share = shares[run.task.index()];
                prop_assert!(is_over || (share - 1.0).abs() < 1e-6, "{} gave {run:?} {share}", item.policy);
            }
            let (held, traded) = with_held_slots(&schedule.runs, scenario.colocate.migration_time);
            for run in &held {
                let covers = |other: &&Run| {
                    other.machine == run.machine && (other.start..other.finish).contains(&run.start)
                };
                let slots = cluster.machine(run.machine).slots.unwrap() as usize;
                prop_assert!(held.iter().filter(covers).count() <= slots, "{} at {run:?}", item.policy);
            }
            moves.set(moves.get() + (held.len() - schedule.runs.len()) / 2 - traded);
            trades.set(trades.get() + traded);
        }
        Ok(())
    };
    TestRunner::new(seeded(250)).run(&scenarios(), check).unwrap();
    assert!(
        moves.get() > 100 && trades.get() > 100,
        "only {moves:?} moves and {trades:?} trades were checked"
    );
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_task_moves_at_most_once_for_each_detected_change(scenario in scenarios()) {
        let mut calm = scenario;
        (calm.colocate.noise, calm.colocate.spikes) = (0.0, 0.0);
        let changes: u32 = calm.tasks.iter().map(|task| task.count * task.phases.len() as u32).sum();
        let runs = solve_in("colocate", "reactive", calm).schedules().remove(0).runs;
        for run in &runs {
            prop_assert!(runs.iter().filter(|other| other.task == run.task).count() <= 1 + changes as usize);
        }
    }

    #[test]
    fn with_two_slots_informed_never_conflicts(scenario in scenarios()) {
        let mut pairs = scenario;
        pairs.machines.iter_mut().for_each(|host| std::rc::Rc::make_mut(host).slots = Some(2));
        (pairs.colocate.alpha, pairs.colocate.period) = (0.3, 1e6);
        prop_assert!(super::run("informed", &pairs).metric("conflict_time") < 1e-4);
    }
}

proptest! {
    #![proptest_config(seeded(14))]

    #[test]
    fn every_step_can_be_drawn_and_a_fork_ends_the_same(scenario in scenarios(), policy in 0..7usize) {
        let policy = menu::policies("colocate").nth(policy).unwrap().policy;
        let whole = solve_in("colocate", policy, scenario.clone()).json();
        let mut run = labs::start(scenario, Some("colocate"), Some(policy)).unwrap();
        while !run.status().is_finished {
            run = run.fork();
            run.step();
            if run.status().step < 150 {
                let picture = run.picture(&Selection::default());
                let sent: Picture = serde_json::from_str(&serde_json::to_string(&picture).unwrap()).unwrap();
                prop_assert!(sent == picture);
                prop_assert!(picture.choice.is_none_or(|choice| choice.chosen < choice.options.len()));
                prop_assert!(picture.pseudocode.current < Some(picture.pseudocode.lines.len()));
            }
        }
        prop_assert_eq!(run.json(), whole);
    }
}
