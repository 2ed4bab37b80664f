//! What every view starts from, and how it writes names and numbers.

use crate::base::measure::time;
use crate::base::units::significant;
use crate::base::words::shortened;
use crate::labs::colocate::model::Kind;
use crate::labs::colocate::run::{ActiveTask, Finish, State, Step};
use crate::picture::chart::{Body, Chart};
use crate::scenario::link::Selection;
use crate::scenario::{MachineId, TaskId};

pub(super) const LONGEST_NAME: usize = 40;

pub(super) struct View<'a> {
    pub state: &'a State,
    pub step: &'a Step,
    pub selection: &'a Selection,
}

/// An entry, an affinity or a rate.
pub(super) fn share(value: f64) -> String {
    let text = significant(value, 3);
    if text.len() == 3 { text + "0" } else { text }
}

impl View<'_> {
    /// The task that the latest step was about.
    pub(super) fn subject(&self) -> Option<TaskId> {
        match *self.step {
            Step::Start(task, _) | Step::Wait(task, _) | Step::Scored(task, _) => Some(task),
            Step::NewPhase(_, task) | Step::Detect(_, task, _) | Step::Resume(_, task) => Some(task),
            Step::Review(ref review) => Some(review.chosen().map_or(review.pair[0].0, |chosen| chosen.mover)),
            Step::Finish(Finish { done, .. }) => Some(done.task),
            Step::Begin | Step::Quiet | Step::Abandoned => None,
        }
    }

    /// A link may name a task that an edit has removed.
    pub(super) fn selected(&self) -> Option<TaskId> {
        self.selection.task.map(TaskId).filter(|task| task.index() < self.state.model.cluster.tasks().len())
    }

    /// The selected task, or else the one that the step was about. At the end, the latest to migrate.
    pub(super) fn watched(&self) -> Option<TaskId> {
        let state = self.state;
        let sampled = |active: &&ActiveTask| active.detected.is_some();
        // A task that has not run has no samples, so another stands in for it.
        let instead = match self.step {
            Step::Start(_, pick) => state
                .host(pick.host)
                .tasks
                .iter()
                .chain(state.active_tasks())
                .find(sampled)
                .map(ActiveTask::task),
            Step::Wait(..) | Step::Scored(..) | Step::Quiet => {
                state.active_tasks().find(sampled).map(ActiveTask::task)
            }
            _ if state.is_finished() => state.record.migrations.iter().next_back().map(|it| it.task),
            _ => None,
        };
        self.selected().or(instead).or(self.subject())
    }

    pub(super) fn task(&self, task: TaskId) -> String {
        shortened(&self.state.model.cluster.task_name(task), LONGEST_NAME)
    }

    pub(super) fn host(&self, host: MachineId) -> String {
        shortened(&self.state.model.cluster.machine_name(host), LONGEST_NAME)
    }

    pub(super) fn kind(&self, kind: Kind) -> &str {
        &self.state.model.matrix.names[kind]
    }

    pub(super) fn pause_length(&self) -> String {
        time(self.state.model.settings().migration_time)
    }

    pub(super) fn chart(&self, name: &str, title: &str, body: Body) -> Chart {
        Chart::new(name, title, &self.state.model.cluster.scenario().currency, body)
    }
}
