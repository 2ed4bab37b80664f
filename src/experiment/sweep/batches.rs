//! A scenario's tasks, cut into batches by their arrivals. The numbers are those of `beamlab import --batch`.

use crate::scenario::{Entry, Scenario, Task, total_copies};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(super) struct Batch {
    /// Counts the windows that hold a task, from 1.
    pub number: u32,
    pub size: u64,
    start: f64,
    tasks: Vec<Rc<Task>>,
}

pub fn cut(scenario: &Scenario, window: f64) -> Vec<Rc<Batch>> {
    let mut windows: BTreeMap<u64, Vec<Rc<Task>>> = BTreeMap::new();
    for task in scenario.tasks.iter().filter(|task| task.count > 0) {
        windows.entry((task.arrival / window) as u64).or_default().push(task.clone());
    }
    let batch = |(number, (index, tasks)): (u32, (u64, Vec<Rc<Task>>))| {
        Rc::new(Batch { number, size: total_copies(&tasks), start: index as f64 * window, tasks })
    };
    (1..).zip(windows).map(batch).collect()
}

/// At most `most`, spread evenly from the first on, so that no one week of a log speaks for it all.
pub fn spread<T: Clone>(all: &[T], most: usize) -> Vec<T> {
    let count = most.min(all.len()) as u64;
    (0..count).map(|index| all[(index * all.len() as u64 / count) as usize].clone()).collect()
}

impl Batch {
    /// Its tasks on their own: the window opens at time 0, and none waits for a task of another batch.
    pub fn tasks(&self) -> Vec<Rc<Task>> {
        let mut names = BTreeSet::new();
        if self.tasks.iter().any(|task| task.waits()) {
            for task in &self.tasks {
                names.extend((1..=task.count).map(|copy| task.copy_name(copy)).chain([task.name.clone()]));
            }
        }
        let alone = |task: &Rc<Task>| {
            let within = task.with_awaited(|name| names.get(name).cloned());
            Rc::new(Task { arrival: (task.arrival - self.start).max(0.0), ..within })
        };
        self.tasks.iter().map(alone).collect()
    }
}
