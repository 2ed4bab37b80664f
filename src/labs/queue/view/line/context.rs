//! What every part of the view reads: the run, its past, and what is selected.

use crate::base::instant::earlier;
use crate::labs::queue::model::Model;
use crate::labs::queue::model::line::LineModel;
use crate::labs::queue::run::line::{Books, Done, Job, LineRun, Slot, State, Step, Stint};
use crate::labs::queue::view::figures::{Finished, Progress};
use crate::picture::Tag;
use crate::scenario::link::Selection;
use crate::scenario::{MachineId, TaskId};
use crate::schedule::Outcome;

pub(super) struct Context<'a> {
    pub run: &'a LineRun,
    pub state: &'a State,
    pub model: &'a LineModel,
    pub base: &'a Model,
    pub selection: Selection,
    pub progress: Progress,
}

impl<'a> Context<'a> {
    pub fn new(run: &'a LineRun, selection: &Selection) -> Self {
        let state = &run.state;
        let base = &state.model.base;
        let running = state.running.values().map(|active| active.at(state.now).job);
        let begun = state.line.values().copied().chain(running).filter(|job| job.ran > 0.0);
        let progress = Progress {
            now: state.now,
            finished: state.done.iter().map(|done| finished(base, done)).collect(),
            begun: begun.map(|job| (job.task(), job.ran)).collect(),
            preemptions: stints(state)
                .filter(|stint| stint.outcome == Outcome::Preempted && is_run(stint))
                .count(),
        };
        Self { run, state, model: &state.model, base, selection: *selection, progress }
    }

    pub fn selected_task(&self) -> Option<TaskId> {
        self.selection.task.map(TaskId).filter(|task| task.index() < self.base.cluster.tasks().len())
    }

    /// The task that the latest step was about.
    pub fn subject(&self) -> Option<TaskId> {
        match &self.run.latest {
            Step::Reserved(reserved) => Some(reserved.task),
            Step::Started(start) => Some(start.job.task()),
            Step::SliceEnded(end) => Some(end.job.task()),
            Step::Finished { done, .. } if !self.run.is_finished() => Some(done.task),
            _ => None,
        }
    }

    /// Whether the policy books room ahead, by estimates.
    pub fn backfills(&self) -> bool {
        matches!(self.state.books, Books::Candidates | Books::Calendar)
    }

    /// In order of arrival.
    pub fn reservations(&self) -> Vec<(TaskId, Slot)> {
        let state = self.state;
        let head = state.head().map(|head| head.task()).filter(|_| state.books == Books::Candidates);
        let blocked = head.filter(|&head| state.fastest_with_room(head).is_none());
        let booked = state.calendar.reservations().map(|(task, slot)| (task.task, slot));
        booked.chain(blocked.map(|head| (head, state.present().reserve(head).slot))).collect()
    }

    /// The number that orders a waiting job. Under `drf` the line itself is only in order of arrival.
    pub fn rank(&self, job: &Job) -> f64 {
        match self.state.books {
            Books::Shares => self.state.shares.of(self.model, job.task()),
            _ => job.place.rank(),
        }
    }

    /// The waits that a log recorded, as if they were a run.
    pub fn recorded(&self) -> Vec<Finished> {
        let rows = self.base.arrivals.iter().map(|&row| self.base.spec(row));
        let recorded = |task: TaskId| {
            let start = self.arrival(task) + self.base.cluster.task(task).recorded_wait?;
            Some(Finished::in_one_run(self.base, task, start, start + self.model.spec(task).seconds))
        };
        rows.flat_map(|spec| spec.ids.clone().map(TaskId)).filter_map(recorded).collect()
    }

    pub fn arrival(&self, task: TaskId) -> f64 {
        self.base.spec_of(task).promise.arrival
    }

    pub fn name(&self, task: TaskId) -> String {
        self.base.cluster.task_name(task)
    }

    pub fn machine_name(&self, machine: MachineId) -> String {
        self.base.cluster.machine_name(machine)
    }

    pub fn owner_name(&self, task: TaskId) -> String {
        let owner = self.base.spec_of(task).owner;
        owner.map_or_else(|| self.name(task), |owner| self.base.owners[owner as usize].clone())
    }

    pub fn tag(&self, task: TaskId) -> Tag {
        Tag::task(&self.base.cluster, task)
    }
}

pub(super) fn finished(model: &Model, done: &Done) -> Finished {
    let whole = Finished::in_one_run(model, done.task, done.first_start, done.finish);
    match done.was_interrupted {
        true => {
            Finished { seconds: done.seconds, wait: (whole.turnaround() - done.seconds).max(0.0), ..whole }
        }
        false => whole,
    }
}

/// Those that are over, and then those that are not.
pub(super) fn stints(state: &State) -> impl Iterator<Item = &Stint> {
    state
        .stints
        .iter()
        .chain(state.stopped.values().chain(state.running.values()).map(|active| &active.stint))
}

/// A task that is interrupted before its switch is over has not run.
pub(super) fn is_run(stint: &Stint) -> bool {
    stint.outcome != Outcome::Preempted || earlier(stint.start, stint.finish)
}
