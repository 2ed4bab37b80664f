//! What each run had to wait for.

use crate::base::number::{equal, less};
use crate::base::order::Orderable;
use crate::scenario::{Cluster, CoreSharing, Precedence};
use crate::schedule::Run;
use crate::schedule::bill::{Flight, flights};
use std::collections::BTreeMap;

/// Runs are named by their index, and each comes after those that it waits for or follows on its machine.
pub(super) struct Links<'a> {
    cluster: &'a Cluster,
    runs: &'a [Run],
    precedence: Precedence,
    run_of_task: Vec<usize>,
    /// By the run that they go to.
    pub flights: Vec<Flight>,
}

impl<'a> Links<'a> {
    pub(super) fn new(cluster: &'a Cluster, runs: &'a [Run]) -> Self {
        let mut run_of_task = vec![0; cluster.tasks().len()];
        runs.iter().enumerate().for_each(|(index, run)| run_of_task[run.task.index()] = index);
        Self {
            cluster,
            runs,
            precedence: Precedence::new(cluster),
            run_of_task,
            flights: flights(cluster, runs),
        }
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

    fn flights_to(&self, run: usize) -> impl Iterator<Item = &Flight> {
        let first = self.flights.partition_point(|flight| flight.to < run);
        self.flights[first..].iter().take_while(move |flight| flight.to == run)
    }

    pub(super) fn flight(&self, from: usize, to: usize) -> Option<&Flight> {
        self.flights_to(to).find(|flight| flight.from == from)
    }

    /// Whether a run starts the moment that this predecessor is done and its data is there.
    pub(super) fn holds_up(&self, from: usize, to: usize) -> bool {
        let arrival = self.flight(from, to).map_or(self.runs[from].finish, |flight| flight.finish);
        equal(arrival, self.runs[to].start)
    }

    /// The runs whose data arrives the moment that this one starts.
    fn last_senders(&self, run: usize) -> impl Iterator<Item = usize> {
        let start = self.runs[run].start;
        self.flights_to(run).filter(move |flight| equal(flight.finish, start)).map(|flight| flight.from)
    }

    /// The runs whose delay would delay the finish, in order: each ends last, or holds up a critical run which
    /// waits for it, for its data or for its place on the machine. Tied chains are all critical.
    pub(super) fn critical(&self) -> Vec<usize> {
        let makespan = self.runs.iter().map(|run| run.finish).fold(0.0, f64::max);
        let shares_cores = self.cluster.scenario().plan.sharing == CoreSharing::Cores;
        let ready = if shares_cores { self.ready_times() } else { Vec::new() };
        // Of the critical runs seen so far: by machine, the falling starts of those that may have waited for room,
        // and by what they wait for, the earliest start.
        let mut on_machine = BTreeMap::<_, Vec<f64>>::new();
        let mut after_tasks = BTreeMap::new();
        let mut sends_last = vec![false; self.runs.len()];
        let mut critical = Vec::new();
        for (index, run) in self.runs.iter().enumerate().rev() {
            let row = self.cluster.task_row(run.task);
            let copies = self.precedence.copies(row);
            let starts = on_machine.entry(run.machine).or_default();
            let needed_at = [
                Some(&makespan),
                starts.get(starts.partition_point(|&start| less(run.finish, start))),
                after_tasks.get(&(run.task.0, run.task.0 + 1)),
                after_tasks.get(&(copies.start, copies.end)),
            ];
            if sends_last[index] || needed_at.into_iter().flatten().any(|&start| equal(run.finish, start)) {
                critical.push(index);
                // Beside others, a run that started when it was ready has waited for nobody's cores.
                starts.extend((!shares_cores || less(ready[index], run.start)).then_some(run.start));
                self.last_senders(index).for_each(|sender| sends_last[sender] = true);
                for ids in self.precedence.ranges(row) {
                    let earliest = after_tasks.entry((ids.start, ids.end)).or_insert(run.start);
                    *earliest = run.start.min(*earliest);
                }
            }
        }
        critical.reverse();
        critical
    }

    /// By run: when its predecessors are done and their data is there.
    fn ready_times(&self) -> Vec<f64> {
        let mut by_row = BTreeMap::new();
        let ready = |run: usize| {
            let done = *by_row.entry(self.cluster.task_row(self.runs[run].task)).or_insert_with(|| {
                self.predecessors(run).map(|from| self.runs[from].finish).fold(0.0, f64::max)
            });
            self.flights_to(run).map(|flight| flight.finish).fold(done, f64::max)
        };
        (0..self.runs.len()).map(ready).collect()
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
            let awaited = tied.copied().filter(|&from| self.is_dependency(from, to));
            awaited.chain(self.last_senders(to)).map(|from| (from, to)).collect::<Vec<_>>()
        })
    }
}
