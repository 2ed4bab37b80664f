//! What each run had to wait for.

use crate::base::number::{equal, less};
use crate::base::order::Orderable;
use crate::scenario::{Cluster, Precedence};
use crate::schedule::Run;
use std::collections::BTreeMap;

/// Runs are named by their index, and come in the order in which they were placed.
pub(super) struct Links<'a> {
    cluster: &'a Cluster,
    runs: &'a [Run],
    precedence: Precedence,
    run_of_task: Vec<usize>,
}

impl<'a> Links<'a> {
    pub(super) fn new(cluster: &'a Cluster, runs: &'a [Run]) -> Self {
        let mut run_of_task = vec![0; cluster.tasks().len()];
        runs.iter().enumerate().for_each(|(index, run)| run_of_task[run.task.index()] = index);
        Self { cluster, runs, precedence: Precedence::new(cluster), run_of_task }
    }

    fn predecessors(&self, run: usize) -> impl Iterator<Item = usize> {
        let row = self.cluster.task_row(self.runs[run].task);
        self.precedence.predecessors(row).map(|task| self.run_of_task[task.index()])
    }

    /// Each dependency, from the earlier run to the later.
    pub(super) fn all(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.runs.len()).flat_map(|to| self.predecessors(to).map(move |from| (from, to)))
    }

    pub(super) fn around(&self, run: usize) -> impl Iterator<Item = (usize, usize)> {
        let later = (run + 1..self.runs.len()).filter(move |&to| self.is_dependency(run, to));
        self.predecessors(run).map(move |from| (from, run)).chain(later.map(move |to| (run, to)))
    }

    fn is_dependency(&self, from: usize, to: usize) -> bool {
        let ranges = self.precedence.ranges(self.cluster.task_row(self.runs[to].task));
        ranges.iter().any(|ids| ids.contains(&self.runs[from].task.0))
    }

    /// The runs whose delay would delay the finish, in order: each ends last, or the moment that a critical run
    /// starts which waits for it or follows it on its machine. Tied chains are all critical.
    pub(super) fn critical(&self) -> Vec<usize> {
        let makespan = self.runs.iter().map(|run| run.finish).fold(0.0, f64::max);
        // The earliest start among the critical runs seen so far, by their machine and by what they wait for.
        let mut on_machine = BTreeMap::new();
        let mut after_tasks = BTreeMap::new();
        let mut critical = Vec::new();
        for (index, run) in self.runs.iter().enumerate().rev() {
            let row = self.cluster.task_row(run.task);
            let copies = self.precedence.copies(row);
            let needed_at = [
                Some(&makespan),
                on_machine.get(&run.machine),
                after_tasks.get(&(run.task.0, run.task.0 + 1)),
                after_tasks.get(&(copies.start, copies.end)),
            ];
            if needed_at.into_iter().flatten().any(|&start| equal(run.finish, start)) {
                critical.push(index);
                on_machine.insert(run.machine, run.start);
                for ids in self.precedence.ranges(row) {
                    let earliest = after_tasks.entry((ids.start, ids.end)).or_insert(run.start);
                    *earliest = run.start.min(*earliest);
                }
            }
        }
        critical.reverse();
        critical
    }

    /// The dependencies along which these critical runs follow each other without a pause.
    pub(super) fn between(&self, critical: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let finish = move |run: usize| self.runs[run].finish;
        let mut by_finish = critical.to_vec();
        by_finish.order_by(|&a, &b| finish(a).total_cmp(&finish(b)));
        critical.iter().filter(move |&&to| self.predecessors(to).next().is_some()).flat_map(move |&to| {
            let start = self.runs[to].start;
            let first = by_finish.partition_point(|&from| less(finish(from), start));
            let tied = by_finish[first..].iter().take_while(|&&from| equal(finish(from), start));
            tied.filter(|&&from| self.is_dependency(from, to)).map(|&from| (from, to)).collect::<Vec<_>>()
        })
    }
}
