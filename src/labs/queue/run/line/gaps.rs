//! Finds the first task that may pass a blocked head, for EASY backfilling.

use super::by_shape::ByShape;
use super::profile::Slot;
use super::step::Harmless;
use crate::base::instant::{earlier, no_later};
use crate::labs::queue::model::line::{LineModel, Seniority};
use crate::labs::queue::run::load::Load;
use crate::labs::queue::run::room::{Reservation, Room};
use crate::scenario::{MachineId, TaskId};

/// The machines as they are now.
#[derive(Clone, Copy)]
pub(crate) struct Present<'a> {
    pub model: &'a LineModel,
    pub rooms: &'a [Room],
    pub now: f64,
}

/// The head's reservation, and what its machine will hold once it has started.
pub(crate) struct Promised {
    pub slot: Slot,
    load: Load,
}

impl<'a> Present<'a> {
    /// The eligible machines that have room for the task, the fastest first.
    pub fn with_room(self, task: TaskId) -> impl Iterator<Item = MachineId> + use<'a> {
        let spec = self.model.base.spec_of(task);
        self.model
            .machines(task)
            .iter()
            .copied()
            .filter(move |machine| self.rooms[machine.index()].fits(spec))
    }

    /// Where and when the head first fits, if each running task takes its estimate. A tie goes to the faster machine.
    pub fn reserve(self, head: TaskId) -> Promised {
        let base = &self.model.base;
        let on = |&machine: &MachineId| {
            let Reservation { time, load } =
                self.rooms[machine.index()].reserve(base, base.spec_of(head), self.now);
            Promised {
                slot: Slot { machine, start: time, end: time + self.model.estimate(head, machine) },
                load,
            }
        };
        let sooner = |best: Promised, next: Promised| {
            if earlier(next.slot.start, best.slot.start) { next } else { best }
        };
        self.model.machines(head).iter().map(on).reduce(sooner).expect("a task in the line has a machine")
    }

    /// The fastest machine on which the task can start now without delaying the head.
    pub fn gap_for(self, task: TaskId, head: &Promised) -> Option<(MachineId, Harmless)> {
        self.with_room(task).find_map(|machine| {
            if no_later(self.now + self.model.estimate(task, machine), head.slot.start) {
                return Some((machine, Harmless::EndsInTime));
            }
            self.leaves_room(task, machine, head).then_some((machine, Harmless::LeavesRoom))
        })
    }

    fn leaves_room(self, task: TaskId, machine: MachineId, head: &Promised) -> bool {
        machine != head.slot.machine
            || head.load.has_room(&self.rooms[machine.index()].machine, self.model.base.spec_of(task))
    }
}

/// The line, twice over.
#[derive(Clone, Default)]
pub(crate) struct Candidates {
    by_arrival: ByShape<Seniority>,
    /// By the bits of the estimate, which sort as it does.
    by_estimate: ByShape<(u64, Seniority)>,
}

impl Candidates {
    pub(super) fn join(&mut self, model: &LineModel, task: Seniority) {
        let spec = model.spec(task.task);
        self.by_arrival.insert(spec.shape, task);
        self.by_estimate.insert(spec.shape, (spec.estimate.to_bits(), task));
    }

    pub(super) fn leave(&mut self, model: &LineModel, task: Seniority) {
        let spec = model.spec(task.task);
        self.by_arrival.remove(spec.shape, &task);
        self.by_estimate.remove(spec.shape, &(spec.estimate.to_bits(), task));
    }

    /// The earliest arrival that has a gap.
    pub fn first_with_gap(&self, present: Present, head: &Promised) -> Option<Seniority> {
        let has_gap = |task: &Seniority| present.gap_for(task.task, head).is_some();
        let shapes = self.by_arrival.groups().zip(self.by_estimate.groups());
        let of_shape = shapes.filter_map(|(by_arrival, by_estimate)| {
            present.with_room(by_arrival.first()?.task).next()?;
            // Either order gives the answer, and the walk ends as soon as one of them has.
            let mut first: Option<Seniority> = None;
            for (early, (estimate, short)) in by_arrival.iter().zip(by_estimate) {
                if has_gap(early) {
                    return Some(*early);
                }
                if earlier(head.slot.start, present.now + f64::from_bits(*estimate)) {
                    break;
                }
                first = first.into_iter().chain(Some(*short).filter(has_gap)).min();
            }
            first
        });
        of_shape.min()
    }
}
