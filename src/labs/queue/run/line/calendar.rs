//! The reservations of every waiting task, for conservative backfilling.

use super::profile::{Profile, Slot};
use super::step::Reserved;
use crate::base::instant::{earlier, no_later};
use crate::labs::queue::model::line::{LineModel, Seniority};
use crate::scenario::{MachineId, TaskId};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

#[derive(Clone, Default)]
pub(crate) struct Calendar {
    /// By machine.
    profiles: Vec<Profile>,
    unreserved: BTreeSet<Seniority>,
    waiting: BTreeMap<Seniority, Slot>,
    /// The same, by the bits of their starts, which sort as the times do.
    starts: BTreeSet<(u64, Seniority)>,
    running: BTreeMap<TaskId, Slot>,
    /// After an early finish: the reservations from here on are still to be moved forward.
    to_revise: Option<Bound<Seniority>>,
}

impl Calendar {
    pub(super) fn new(machines: usize) -> Self {
        Self { profiles: vec![Profile::default(); machines], ..Self::default() }
    }

    /// In order of arrival.
    pub fn reservations(&self) -> impl Iterator<Item = (Seniority, Slot)> {
        self.waiting.iter().map(|(&task, &slot)| (task, slot))
    }

    pub fn reservation(&self, task: Seniority) -> Option<Slot> {
        self.waiting.get(&task).copied()
    }

    /// Those whose time has come, in order of arrival.
    pub fn due(&self, now: f64) -> impl Iterator<Item = (Seniority, Slot)> {
        let is_any_due = self.start_times().next().is_some_and(|start| no_later(start, now));
        let all = is_any_due.then(|| self.reservations()).into_iter().flatten();
        all.filter(move |(_, slot)| no_later(slot.start, now))
    }

    pub(super) fn next_start_after(&self, now: f64) -> Option<f64> {
        self.start_times().find(|&start| earlier(now, start))
    }

    fn start_times(&self) -> impl Iterator<Item = f64> {
        self.starts.iter().map(|&(bits, _)| f64::from_bits(bits))
    }

    /// Gives the first task that has no reservation the earliest that disturbs no other.
    pub fn reserve_next(&mut self, model: &LineModel, now: f64) -> Option<Reserved> {
        let task = self.unreserved.pop_first()?;
        let slot = self.earliest(model, task.task, now);
        self.book(model, task, slot);
        Some(Reserved { task: task.task, slot, before: None })
    }

    /// Goes on through the reservations, in order of arrival, until one can move forward.
    pub fn move_next_forward(&mut self, model: &LineModel, now: f64) -> Option<Reserved> {
        loop {
            let from = self.to_revise.take()?;
            let (&task, &before) = self.waiting.range((from, Bound::Unbounded)).next()?;
            self.to_revise = Some(Bound::Excluded(task));
            self.starts.remove(&(before.start.to_bits(), task));
            self.cancel(model, task.task, before);
            let found = self.earliest(model, task.task, now);
            // Its old room is free, so only rounding could find it a later one.
            let slot = if no_later(found.start, before.start) { found } else { before };
            self.book(model, task, slot);
            if earlier(slot.start, before.start) || slot.machine != before.machine {
                return Some(Reserved { task: task.task, slot, before: Some(before) });
            }
        }
    }

    pub(super) fn join(&mut self, task: Seniority) {
        self.unreserved.insert(task);
    }

    pub(super) fn start(&mut self, task: Seniority) {
        let slot = self.waiting.remove(&task).expect("only a task with a reservation starts");
        self.starts.remove(&(slot.start.to_bits(), task));
        self.running.insert(task.task, slot);
    }

    pub(super) fn finish(&mut self, model: &LineModel, task: TaskId, now: f64) {
        let slot = self.running.remove(&task).expect("it has started");
        self.cancel(model, task, slot);
        if earlier(now, slot.end) {
            self.to_revise = Some(Bound::Unbounded);
        }
    }

    /// A tie goes to the faster machine.
    fn earliest(&self, model: &LineModel, task: TaskId, now: f64) -> Slot {
        let on = |&machine: &MachineId| {
            let profile = &self.profiles[machine.index()];
            let seconds = model.estimate(task, machine);
            let (start, end) =
                profile.earliest(model.base.cluster.machine(machine), model.base.spec_of(task), now, seconds);
            Slot { machine, start, end }
        };
        let sooner = |best: Slot, slot: Slot| if earlier(slot.start, best.start) { slot } else { best };
        model.machines(task).iter().map(on).reduce(sooner).expect("a task in the line has a machine")
    }

    fn book(&mut self, model: &LineModel, task: Seniority, slot: Slot) {
        let machine = model.base.cluster.machine(slot.machine);
        self.profiles[slot.machine.index()].book(machine, model.base.spec_of(task.task), slot);
        self.waiting.insert(task, slot);
        self.starts.insert((slot.start.to_bits(), task));
    }

    fn cancel(&mut self, model: &LineModel, task: TaskId, slot: Slot) {
        let machine = model.base.cluster.machine(slot.machine);
        self.profiles[slot.machine.index()].cancel(machine, model.base.spec_of(task), slot);
    }

    /// About how many bytes a copy takes.
    pub(super) fn footprint(&self) -> usize {
        self.profiles.iter().map(Profile::footprint).sum::<usize>()
            + 80 * (self.waiting.len() + self.running.len())
    }
}
