//! What holds for every scenario, on seeded random ones.

use super::{POLICIES, metric, reference, with};
use crate::queue::checked;
use beamlab::base::random::Random;
use beamlab::scenario::{Cluster, Scenario};
use beamlab::schedule::Outcome;
use serde_json::{Value, json};
use std::rc::Rc;

/// Crowded enough that tasks wait, block, tie and interrupt each other. Every time is a whole number of `unit`s.
pub fn random(seed: u32, unit: f64) -> Scenario {
    let mut random = Random::new(seed, 0);
    let mut pick = |choices: &[f64]| choices[random.below(choices.len())];
    let is_one_core = seed.is_multiple_of(4);
    let machine = |index: usize| match index {
        0 if is_one_core => json!({"name": "m0", "memory": 8, "resources": {"gpu": 1}}),
        0 => {
            json!({"name": "m0", "cores": pick(&[3.0, 4.0, 6.0]), "memory": pick(&[4.0, 16.0]), "resources": {"gpu": 2}})
        }
        _ => {
            json!({"name": format!("m{index}"), "cores": pick(&[1.0, 2.0, 4.0]), "speed": pick(&[1.0, 2.0]), "memory": 4, "slots": pick(&[2.0, 9.0])})
        }
    };
    let machines: Vec<Value> = (0..(seed as usize % 4).max(1)).map(machine).collect();
    let task = |index: usize| {
        let mut task = json!({
            "name": format!("t{index}"), "count": pick(&[1.0, 1.0, 1.0, 2.0]), "work": unit * pick(&[1.0, 2.0, 4.0, 6.0, 14.0]),
            "cores": if is_one_core { 1.0 } else { pick(&[1.0, 1.0, 2.0, 3.0]) }, "memory": pick(&[0.0, 1.0, 3.0]),
            "arrival": unit * pick(&[0.0, 1.0, 2.0, 3.0, 7.0, 12.0]), "priority": pick(&[1.0, 2.0, 3.0]),
        });
        let extras = [
            ("estimate", 2, json!(unit * pick(&[1.0, 6.0, 9.0, 20.0]))),
            ("labels", 3, json!({"user": pick(&[1.0, 2.0, 3.0])})),
            ("needs", 1, json!({"gpu": 1})),
            ("after", usize::from(index > 2), json!([format!("t{}", pick(&[0.0, 1.0, 2.0]))])),
        ];
        for (field, quarters, value) in extras {
            if (pick(&[0.0, 1.0, 2.0, 3.0]) as usize) < quarters {
                task[field] = value;
            }
        }
        task
    };
    let tasks: Value = (0..4 + seed as usize % 9).map(task).collect();
    let mut settings = json!({
        "quantum": unit * pick(&[1.0, 2.0, 5.0]), "levels": [unit * pick(&[1.0, 2.0]), unit * 3.0, unit * 4.0],
        "switch": unit * pick(&[0.0, 0.0, 1.0, 2.0]), "preempt": pick(&[0.0, 1.0, 1.0]) > 0.0,
    });
    if let boost @ 1.0.. = pick(&[0.0, 0.0, 5.0, 12.0]) {
        settings["boost"] = json!(unit * boost);
    }
    with(json!(machines), tasks, settings)
}

fn runs(policy: &str, scenario: &Scenario) -> Vec<reference::Run> {
    let runs = checked(policy, scenario).schedules().remove(0).runs;
    runs.iter().map(|run| (run.task.0, run.machine.0, run.start, run.finish)).collect()
}

#[test]
fn every_policy_matches_a_naive_simulation_run_for_run() {
    for seed in 0..240 {
        let scenario = random(seed, 1.0);
        for policy in POLICIES {
            let expected = reference::simulate(&Cluster::new(scenario.clone()), policy);
            assert_eq!(runs(policy, &scenario), expected, "{policy}, seed {seed}");
        }
    }
}

#[test]
fn tenths_and_thirds_at_any_time_of_day_give_the_schedule_of_whole_numbers() {
    for seed in 0..120 {
        let (unit, shift) = [(0.1, 0.0), (1.0 / 3.0, 7.7), (0.1, 1.7e9)][seed as usize % 3];
        let mut scaled = random(seed, unit);
        scaled.tasks.iter_mut().for_each(|task| Rc::make_mut(task).arrival += shift);
        for policy in POLICIES {
            let [whole, found] = [&random(seed, 1.0), &scaled].map(|scenario| runs(policy, scenario));
            let is_at = |old: f64, new: f64| (old * unit + shift - new).abs() < 1e-4;
            let is_alike = |(old, new): (&reference::Run, &reference::Run)| {
                (old.0, old.1) == (new.0, new.1) && is_at(old.2, new.2) && is_at(old.3, new.3)
            };
            assert!(
                whole.len() == found.len() && whole.iter().zip(&found).all(is_alike),
                "{policy}, seed {seed}"
            );
        }
    }
}

#[test]
fn the_metrics_follow_from_the_runs() {
    for (seed, policy) in (0..99).zip(POLICIES.into_iter().chain(["qts", "mct"]).cycle()) {
        let scenario = random(seed, 3.0);
        let cluster = Cluster::new(scenario.clone());
        let run = checked(policy, &scenario);
        let runs = run.schedules().remove(0).runs;
        let mut sums = [0.0; 4];
        let mut owners = std::collections::BTreeMap::<String, Vec<f64>>::new();
        for life in runs.chunk_by(|a, b| a.task == b.task) {
            let task = cluster.task(life[0].task);
            let turnaround = life[life.len() - 1].finish - task.arrival;
            let seconds: f64 = life.iter().map(|run| run.finish - run.start).sum();
            let slowdown = (turnaround / seconds.max(10.0)).max(1.0);
            let own = [turnaround, turnaround - seconds, life[0].start - task.arrival, slowdown];
            sums.iter_mut().zip(own).for_each(|(sum, value)| *sum += value / cluster.tasks().len() as f64);
            let owner = task.labels.get("user").cloned().unwrap_or(cluster.task_name(life[0].task));
            owners.entry(owner).or_default().push(slowdown);
        }
        let means: Vec<f64> = owners.values().map(|all| all.iter().sum::<f64>() / all.len() as f64).collect();
        let sum: f64 = means.iter().sum();
        let jain = sum * sum / means.len() as f64 / means.iter().map(|mean| mean * mean).sum::<f64>();
        let preempted = runs.iter().filter(|run| run.outcome == Outcome::Preempted).count() as f64;
        let keys = [
            "mean_turnaround",
            "mean_wait",
            "mean_first_wait",
            "bounded_slowdown",
            "fairness",
            "preemptions",
        ];
        for (key, expected) in keys.into_iter().zip(sums.into_iter().chain([jain, preempted])) {
            assert!((metric(&*run, key) - expected).abs() < 1e-9, "{policy}, seed {seed}, {key}");
        }
    }
}

#[test]
fn every_policy_passes_the_checker_with_fractions_empty_tasks_and_tasks_that_cannot_run() {
    for seed in 0..120 {
        let mut scenario = crate::queue::properties::random(seed, true);
        let longest = scenario.tasks.iter().filter_map(|task| task.work).fold(1e-6, f64::max);
        scenario.queue.quantum = longest / 3.0;
        scenario.queue.levels = vec![longest / 7.0, longest / 2.0];
        scenario.queue.switch = longest / 10.0 * f64::from(seed % 2);
        POLICIES.iter().for_each(|policy| drop(checked(policy, &scenario)));
    }
}
