//! The tasks that wait for a slot, and which of them can start.

use super::host::Host;
use super::record::Step;
use super::world::World;
use crate::scenario::{MachineId, TaskId};
use std::collections::{BTreeSet, VecDeque};

#[derive(Clone, Copy)]
pub struct Waiting {
    pub task: TaskId,
    pub row: u32,
    /// The true kind of its first phase, kept here so that a long queue is quick to go through.
    pub opening: u8,
    pub since: f64,
}

#[derive(Clone, Default)]
pub struct Queue {
    /// In the order of release.
    pub waiting: VecDeque<Waiting>,
    /// This many at the front have found no host. Only a change on a host can help them.
    refused: usize,
    /// The hosts that have changed since.
    pub reopened: BTreeSet<MachineId>,
}

impl World {
    /// Whether the policy would let the task start there now.
    pub fn fits(&self, task: TaskId, host: &Host) -> bool {
        let conflicts =
            || self.forecast(task, host).is_some_and(|it| self.model.matrix.is_conflict(it.affinity));
        host.has_room()
            && self.model.is_eligible(task, host.id)
            && !(self.rules.waits_out_conflicts && conflicts())
    }

    pub fn hosts_for(&self, task: TaskId) -> impl Iterator<Item = &Host> {
        self.hosts.iter().filter(move |host| self.fits(task, host))
    }

    /// Each waiting row once, as its first copy and that copy's position: the others would fare the same.
    pub fn waiting_rows(&self) -> impl Iterator<Item = (usize, &Waiting)> {
        let mut last = None;
        self.queue
            .waiting
            .iter()
            .enumerate()
            .filter(move |(_, next)| last.replace(next.row) != Some(next.row))
    }

    fn first_refused_that_fits(&self, host: &Host) -> Option<usize> {
        if !host.has_room() {
            return None;
        }
        let is_barred: Vec<bool> = (self.ceilings(host).into_iter())
            .map(|ceiling| self.rules.waits_out_conflicts && self.model.matrix.is_conflict(ceiling))
            .collect();
        let has_a_chance = |next: &Waiting| self.opening(next).is_none_or(|kind| !is_barred[kind]);
        let mut refused = self.waiting_rows().take_while(|&(position, _)| position < self.queue.refused);
        refused
            .find(|(_, next)| has_a_chance(next) && self.fits(next.task, host))
            .map(|(position, _)| position)
    }

    /// Starts a task, or has a newly released one wait. `None` if nothing is left to decide.
    pub fn dispatch(&mut self) -> Option<Step> {
        let mut reopened = std::mem::take(&mut self.queue.reopened);
        let mut first = self.queue.refused;
        reopened.retain(|&host| {
            self.first_refused_that_fits(self.host(host)).inspect(|&at| first = first.min(at)).is_some()
        });
        self.queue.reopened = reopened;
        let next = *self.queue.waiting.get(first)?;
        if self.hosts_for(next.task).next().is_none() {
            let is_full = !self.hosts.iter().any(Host::has_room);
            let alike = self
                .queue
                .waiting
                .range(first..)
                .take_while(|other| is_full || other.row == next.row)
                .count();
            self.queue.refused += alike;
            return Some(Step::Wait(next.task, alike - 1));
        }
        let pick = (self.rules.pick)(self, first);
        let chosen = self.queue.waiting.remove(pick.position)?;
        self.queue.refused -= usize::from(pick.position < self.queue.refused);
        self.start(chosen, pick.host);
        Some(Step::Start(chosen.task, pick))
    }
}
