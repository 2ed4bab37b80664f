//! Reads the OR-Library's `mknap1.txt`. The benchmarks use this too.

use beamlab::scenario::{Machine, Scenario, Task};
use std::rc::Rc;

/// Each problem as a scenario in which every job arrives at once, with its published optimum.
pub fn problems(text: &str) -> Vec<(Scenario, f64)> {
    let mut numbers = text.split_whitespace().map(|word| word.parse::<f64>().unwrap());
    let mut next = move || numbers.next().unwrap();
    let count = next() as usize;
    let problem = |_| {
        let (items, resources, optimum) = (next() as usize, next() as usize, next());
        let task = |item| Task {
            name: format!("j{item}"),
            work: Some(1.0),
            cores: 0.0,
            value: next(),
            ..Task::default()
        };
        let mut tasks: Vec<Task> = (0..items).map(task).collect();
        for resource in 0..resources {
            for task in &mut tasks {
                task.needs.insert(format!("r{resource}"), next());
            }
        }
        let resources = (0..resources).map(|resource| (format!("r{resource}"), next())).collect();
        let machines = vec![Rc::new(Machine { name: "pool".into(), resources, ..Machine::default() })];
        (
            Scenario { machines, tasks: tasks.into_iter().map(Rc::new).collect(), ..Scenario::default() },
            optimum,
        )
    };
    (0..count).map(problem).collect()
}
