//! What every part of the view reads: the run, its past, and what is selected.

use crate::labs::queue::model::Model;
use crate::labs::queue::run::{Past, Run, Step};
use crate::picture::Tag;
use crate::scenario::link::Selection;
use crate::scenario::{MachineId, TaskId};
use std::ops::Range;

const SMALL_RUN: usize = 100;

pub(super) struct Context<'a> {
    pub run: &'a Run,
    pub model: &'a Model,
    pub past: Past<'a>,
    /// Of a small run, so that its axis keeps still from step to step.
    pub known_end: Option<f64>,
    pub selection: Selection,
    pub selected_task: Option<TaskId>,
    pub selected_machine: Option<MachineId>,
}

impl Context<'_> {
    pub fn with<T>(run: &Run, selection: &Selection, draw: impl FnOnce(&Context) -> T) -> T {
        // Looking ahead writes to the history, so it comes before that is borrowed.
        let known_end = (run.model.runnable <= SMALL_RUN).then(|| run.final_makespan());
        let history = run.history.borrow();
        let tasks = run.model.cluster.tasks().len();
        draw(&Context {
            run,
            known_end,
            model: &run.model,
            past: history.up_to(run.steps),
            selection: *selection,
            selected_task: selection.task.map(TaskId).filter(|task| task.index() < tasks),
            selected_machine: selection.machine.map(MachineId).filter(|id| id.index() < run.stations.len()),
        })
    }

    /// The machine and the task that the latest step was about.
    pub fn subject(&self) -> Option<(MachineId, TaskId)> {
        match self.run.latest {
            Step::Dispatched(offer) => Some((offer.machine, self.run.batch.offers.tasks[offer.row])),
            Step::Started(start) => Some((start.machine, start.queued.task)),
            Step::Finished(machine, task) if !self.run.is_finished() => Some((machine, task)),
            _ => None,
        }
    }

    /// At most `most` machines, around the selected one or the latest step's.
    pub(super) fn machines_shown(&self, most: usize) -> Vec<MachineId> {
        let centre = self.selected_machine.or(self.subject().map(|(machine, _)| machine));
        self.machines_around(centre.unwrap_or(MachineId(0)), most)
    }

    pub(super) fn machines_around(&self, centre: MachineId, most: usize) -> Vec<MachineId> {
        page_of(centre.index(), self.run.stations.len(), most).map(|id| MachineId(id as u32)).collect()
    }

    /// Says so if there are more machines than these.
    pub(super) fn machines_left_out(&self, shown: usize) -> Option<String> {
        let all = self.run.stations.len();
        (shown < all).then(|| {
            say!("{shown} of {all} machine are shown." | "{shown} of {all} machines are shown.", all, shown)
        })
    }

    pub fn name(&self, task: TaskId) -> String {
        self.model.cluster.task_name(task)
    }

    pub fn machine_name(&self, machine: MachineId) -> String {
        self.model.cluster.machine_name(machine)
    }

    pub fn tag(&self, task: TaskId) -> Tag {
        Tag::task(&self.model.cluster, task)
    }
}

/// The indices on the page that holds `index`.
pub(super) fn page_of(index: usize, length: usize, size: usize) -> Range<usize> {
    let first = (index / size * size).min(length.saturating_sub(size));
    first..length.min(first + size)
}
