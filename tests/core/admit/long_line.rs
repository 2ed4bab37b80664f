//! The simple policies with hundreds of jobs waiting, against a simulation that reads them all every second.

use super::metric;
use crate::support::{scenario, solve_in};
use beamlab::base::number::equal;
use beamlab::base::random::Random;
use serde_json::{Value, json};

/// Of each resource.
const POOL: usize = 8;

struct Job {
    arrival: usize,
    seconds: usize,
    value: usize,
    /// Cores, memory, and then named resources.
    needs: Vec<usize>,
}

/// Each job's start, and the mean use coefficient.
fn simulate(jobs: &[Job], policy: &str) -> (Vec<usize>, f64) {
    let resources = || 0..jobs[0].needs.len();
    let size = |job: usize| jobs[job].needs.iter().sum::<usize>();
    let mut order: Vec<usize> = (0..jobs.len()).collect();
    order.sort_by(|&a, &b| match policy {
        "greedy" => (jobs[b].value * size(a)).cmp(&(jobs[a].value * size(b))),
        "priority" => jobs[b].value.cmp(&jobs[a].value),
        _ => a.cmp(&b),
    });
    let mut starts: Vec<Option<usize>> = vec![None; jobs.len()];
    let mut coefficients = Vec::new();
    for now in 0.. {
        let is_done = |job: usize| starts[job].is_some_and(|start| start + jobs[job].seconds <= now);
        let present: Vec<usize> =
            order.iter().copied().filter(|&job| jobs[job].arrival <= now && !is_done(job)).collect();
        if present.is_empty() {
            break;
        }
        let (mut running, waiting): (Vec<usize>, Vec<usize>) =
            present.iter().copied().partition(|&job| starts[job].is_some());
        for job in waiting {
            let held = |resource: usize| running.iter().map(|&it| jobs[it].needs[resource]).sum::<usize>();
            if resources().all(|resource| held(resource) + jobs[job].needs[resource] <= POOL) {
                starts[job] = Some(now);
                running.push(job);
            } else if policy == "fcfs" {
                break;
            }
        }
        let highest = |resource: usize| {
            present.iter().filter(|&&job| jobs[job].needs[resource] > 0).map(|&job| jobs[job].value).max()
        };
        let power: usize = running.iter().map(|&job| jobs[job].value).sum();
        coefficients.push(power as f64 / resources().filter_map(highest).sum::<usize>() as f64);
    }
    (starts.into_iter().flatten().collect(), coefficients.iter().sum::<f64>() / coefficients.len() as f64)
}

fn by_name(amounts: &[usize]) -> Value {
    amounts.iter().enumerate().map(|(index, &amount)| (format!("r{index}"), amount)).collect()
}

#[test]
fn they_start_each_job_when_a_plain_simulation_does() {
    // The index works in another way for many resources.
    for (seed, named) in (0..).zip([1, 1, 1, 4, 8, 12]) {
        let mut random = Random::new(seed, 0);
        let job = |index: usize| Job {
            arrival: index / 5,
            seconds: 1 + random.below(5),
            value: 1 + random.below(20),
            needs: [1 + random.below(4), random.below(6)]
                .into_iter()
                .chain((0..named).map(|_| [0, 0, 0, 1, 2, 4][random.below(6)]))
                .collect(),
        };
        let jobs: Vec<Job> = (0..250).map(job).collect();
        let task = |(index, Job { arrival, seconds, value, needs }): (usize, &Job)| {
            json!({
                "name": format!("j{index}"), "arrival": arrival, "work": seconds, "value": value,
                "cores": needs[0], "memory": needs[1], "needs": by_name(&needs[2..]),
            })
        };
        let tasks: Vec<Value> = jobs.iter().enumerate().map(task).collect();
        let resources = by_name(&vec![POOL; named]);
        let machines = json!([{"name": "m", "cores": POOL, "memory": POOL, "resources": resources}]);
        let scenario = scenario(json!({"version": 1, "machines": machines, "tasks": tasks}));
        for policy in ["greedy", "priority", "fcfs"] {
            let run = solve_in("admit", policy, scenario.clone());
            let mut starts = vec![0; jobs.len()];
            run.schedules()[0].runs.iter().for_each(|run| starts[run.task.index()] = run.start as usize);
            let (expected, coefficient) = simulate(&jobs, policy);
            assert_eq!(starts, expected, "{policy}, seed {seed}");
            assert!(equal(metric(&*run, "use_coefficient").unwrap(), coefficient), "{policy}, seed {seed}");
        }
    }
}
