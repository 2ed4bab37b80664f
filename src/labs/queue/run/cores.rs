//! Which cores each task ran on. Only the timeline cares, so it is worked out when one is drawn, and kept.

use super::history::{Past, leading};
use crate::base::instant::no_later;
use crate::labs::queue::model::Model;
use crate::scenario::{MachineId, TaskId};
use std::collections::BTreeMap;
use std::ops::Range;

/// Of a wider machine only every so many cores are followed.
pub(crate) const MOST_FOLLOWED: u64 = 128;

#[derive(Default)]
pub(crate) struct CoreAssignments(BTreeMap<MachineId, MachineCores<TaskId>>);

/// One machine's cores, and the runs, named by `T`, that have had them.
pub(crate) struct MachineCores<T> {
    cores: u64,
    /// Every this many cores one is followed.
    spacing: u64,
    /// For each followed core, its tasks by rising start.
    followed: Vec<Vec<T>>,
    assigned: usize,
    /// From first to end. It is endless, because tasks that take part of a core each get a whole one.
    free: BTreeMap<u64, u64>,
    /// By the bits of a finish, which sort as the time does.
    held: BTreeMap<(u64, T), Vec<Range<u64>>>,
}

fn whole(cores: f64) -> u64 {
    (cores.ceil() as u64).clamp(1, 1 << 40)
}

impl CoreAssignments {
    /// For each followed core, its number from 1 and the tasks that have started on it.
    pub fn cores(&mut self, model: &Model, past: Past, machine: MachineId) -> Vec<(u64, &[TaskId])> {
        let own =
            self.0.entry(machine).or_insert_with(|| MachineCores::new(model.cluster.machine(machine).cores));
        for &task in past.started(machine).iter().skip(own.assigned) {
            let record = past.record(task);
            own.assign(task, model.spec_of(task).cores, record.start, record.finish);
        }
        own.lanes(|tasks| leading(tasks, |task| past.has_started(task)))
    }
}

impl<T: Copy + Ord> MachineCores<T> {
    pub fn new(cores: f64) -> Self {
        let cores = whole(cores);
        Self {
            cores,
            spacing: cores.div_ceil(MOST_FOLLOWED),
            followed: vec![Vec::new(); MOST_FOLLOWED as usize],
            assigned: 0,
            free: [(0, u64::MAX)].into(),
            held: BTreeMap::new(),
        }
    }

    /// For each followed core, its number from 1 and those of its runs that `shown` keeps.
    pub fn lanes(&self, shown: impl Fn(&[T]) -> &[T]) -> Vec<(u64, &[T])> {
        (0..)
            .map(|index| index * self.spacing + 1)
            .zip(self.followed.iter().map(|runs| shown(runs)))
            .filter(|(core, runs)| *core <= self.cores || !runs.is_empty())
            .collect()
    }

    /// Gives the run the lowest free cores. Runs must come by rising start.
    pub fn assign(&mut self, task: T, cores: f64, start: f64, finish: f64) {
        let mut wanted = whole(cores);
        while let Some(entry) =
            self.held.first_entry().filter(|entry| no_later(f64::from_bits(entry.key().0), start))
        {
            entry.remove().into_iter().for_each(|cores| self.release(cores));
        }
        let mut taken = Vec::new();
        while wanted > 0 {
            let (first, end) = self.free.pop_first().expect("the last free range is endless");
            let cut = first + wanted.min(end - first);
            self.free.extend((cut < end).then_some((cut, end)));
            for index in first.div_ceil(self.spacing)..cut.div_ceil(self.spacing).min(MOST_FOLLOWED) {
                self.followed[index as usize].push(task);
            }
            wanted -= cut - first;
            taken.push(first..cut);
        }
        self.held.insert((finish.to_bits(), task), taken);
        self.assigned += 1;
    }

    fn release(&mut self, cores: Range<u64>) {
        let end = self.free.remove(&cores.end).unwrap_or(cores.end);
        let before = self.free.range(..cores.start).next_back().filter(|&(_, &end)| end == cores.start);
        self.free.insert(before.map_or(cores.start, |(&first, _)| first), end);
    }
}
