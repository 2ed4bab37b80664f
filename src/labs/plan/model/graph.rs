//! Which tasks wait for which, and the order in which Plan takes them.

use super::fleet::Fleet;
use super::level::Level;
use crate::base::number::less;
use crate::base::order::Orderable;
use crate::scenario::{Cluster, Precedence, TaskId};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::rc::Rc;

/// Tasks wait at gates. A gate opens when one task is done, or when every copy in one row is, so 1,000 copies
/// after 1,000 copies make one gate and not a million edges. The tasks' gates come first, then the rows'.
pub(super) struct Graph<'a> {
    cluster: &'a Cluster,
    precedence: Precedence,
    /// By row.
    waits: Vec<Rc<[u32]>>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(cluster: &'a Cluster) -> Self {
        let precedence = Precedence::new(cluster);
        let gate = |ids: &Range<u32>| match ids.len() {
            1 => ids.start,
            _ => (cluster.tasks().len() + cluster.task_row(TaskId(ids.start))) as u32,
        };
        let rows = 0..cluster.scenario().tasks.len();
        let waits = rows.map(|row| precedence.ranges(row).iter().map(gate).collect()).collect();
        Self { cluster, precedence, waits }
    }

    pub(super) fn has_edges(&self) -> bool {
        self.cluster.tasks().any(|task| !self.waits(task).is_empty())
    }

    pub(super) fn gate_count(&self) -> usize {
        self.cluster.tasks().len() + self.waits.len()
    }

    pub(super) fn waits(&self, task: TaskId) -> &Rc<[u32]> {
        &self.waits[self.cluster.task_row(task)]
    }

    /// The task's own gate and its row's.
    pub(super) fn gates(&self, task: TaskId) -> [u32; 2] {
        [task.0, (self.cluster.tasks().len() + self.cluster.task_row(task)) as u32]
    }

    /// Every task after those that it waits for. Of the ready ones, the lowest key goes first, then the earliest.
    pub(super) fn in_order(&self, key: impl Fn(TaskId) -> u32) -> Vec<TaskId> {
        let rows = 0..self.waits.len();
        let mut missing = vec![1; self.cluster.tasks().len()];
        missing.extend(rows.clone().map(|row| self.precedence.copies(row).len()));
        let mut waiters: Vec<(u32, usize)> =
            rows.clone().flat_map(|row| self.waits[row].iter().map(move |&gate| (gate, row))).collect();
        waiters.order();
        let mut shut: Vec<usize> = self.waits.iter().map(|gates| gates.len()).collect();
        let keyed = |row| self.precedence.copies(row).map(|id| Reverse((key(TaskId(id)), TaskId(id))));
        let mut ready: BinaryHeap<_> = rows.filter(|&row| shut[row] == 0).flat_map(keyed).collect();
        let mut order = Vec::with_capacity(self.cluster.tasks().len());
        while let Some(Reverse((_, task))) = ready.pop() {
            order.push(task);
            for gate in self.gates(task) {
                missing[gate as usize] -= 1;
                if missing[gate as usize] > 0 {
                    continue;
                }
                let first = waiters.partition_point(|waiter| waiter.0 < gate);
                for &(_, row) in waiters[first..].iter().take_while(|waiter| waiter.0 == gate) {
                    shut[row] -= 1;
                    if shut[row] == 0 {
                        ready.extend(keyed(row));
                    }
                }
            }
        }
        order
    }

    /// Puts levels that are in a valid order into that of falling upward rank: a task's mean time plus the
    /// highest sum of mean transfer time and rank among the tasks that wait for it.
    pub(super) fn ranked(&self, mut levels: Vec<Level>, fleet: &Fleet) -> Vec<Level> {
        let least = tails(&levels, self.gate_count(), Level::shortest, |_| 0.0);
        levels.iter_mut().zip(least).for_each(|(level, tail)| level.tail = tail);
        let means = tails(&levels, self.gate_count(), Level::mean, |size| fleet.mean_transfer(size));
        let ranks: Vec<f64> = levels.iter().zip(means).map(|(level, tail)| level.mean() + tail).collect();
        let places = self.places(&levels, &ranks);
        levels.order_by_key(|level| places[level.task.index()]);
        levels
    }

    /// By task: its place in the order that always takes the ready level of the highest rank.
    pub(super) fn places(&self, levels: &[Level], ranks: &[f64]) -> Vec<u32> {
        let mut ranks: Vec<(f64, TaskId)> =
            ranks.iter().zip(levels).map(|(&rank, level)| (rank, level.task)).collect();
        ranks.order_by(|a, b| b.0.total_cmp(&a.0));

        // Ranks that are equal within the tolerance share a place.
        let mut places = vec![0; self.cluster.tasks().len()];
        let mut place = 0;
        let mut highest = ranks.first().map_or(0.0, |first| first.0);
        for (rank, task) in ranks {
            if less(rank, highest) {
                place += 1;
                highest = rank;
            }
            places[task.index()] = place;
        }
        let order = self.in_order(|task| places[task.index()]);
        (0..).zip(order).for_each(|(place, task)| places[task.index()] = place);
        places
    }

    pub(super) fn inputs(&self, task: TaskId) -> &[(Range<u32>, f64)] {
        self.precedence.input_ranges(self.cluster.task_row(task))
    }
}

/// For each level, the longest chain of tasks that waits for it. `transfer` gives the time for so many MB.
pub(super) fn tails(
    levels: &[Level],
    gate_count: usize,
    length: fn(&Level) -> f64,
    transfer: impl Fn(f64) -> f64,
) -> Vec<f64> {
    let mut behind = vec![0.0_f64; gate_count];
    let mut tails = vec![0.0; levels.len()];
    for (level, tail) in levels.iter().zip(&mut tails).rev().filter(|_| gate_count > 0) {
        *tail = behind[level.gates[0] as usize].max(behind[level.gates[1] as usize]);
        let chain = length(level) + *tail;
        level.waits.iter().for_each(|&gate| behind[gate as usize] = behind[gate as usize].max(chain));
        level.senders().for_each(|(task, size)| behind[task] = behind[task].max(chain + transfer(size)));
    }
    tails
}

/// For each level, the longest chain of tasks that it waits for.
pub(super) fn heads(
    levels: &[Level],
    gate_count: usize,
    length: fn(&Level) -> f64,
    transfer: impl Fn(f64) -> f64,
) -> Vec<f64> {
    let mut done = vec![0.0_f64; gate_count];
    let head = |level: &Level| {
        let arrivals = level.senders().map(|(task, size)| done[task] + transfer(size));
        let head = level.waits.iter().map(|&gate| done[gate as usize]).chain(arrivals).fold(0.0, f64::max);
        for gate in level.gates.into_iter().filter(|_| gate_count > 0) {
            done[gate as usize] = done[gate as usize].max(head + length(level));
        }
        head
    };
    levels.iter().map(head).collect()
}
