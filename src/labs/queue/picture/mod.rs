//! Makes the picture of a step from the run's state and history.

mod data;
mod dispatch;
mod queues;
mod satisfaction;
mod seating;
mod steps;
mod timeline;
mod waiting;

pub use data::{Cell, Emphasis, QueuePicture, QueueView, Table, TableRow, Ticket};
pub use seating::Seating;

use super::history::Past;
use super::metrics::Figures;
use super::model::Model;
use super::policies::Order;
use super::run::{Run, Step};
use crate::base::units::{Units, percent, significant};
use crate::labs::{Choice, LabPicture, Picture, Pseudocode, UnscheduledList};
use crate::picture::Tag;
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::scenario::{MachineId, TaskId};
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

const SMALL_RUN: usize = 100;

pub struct Scene<'a> {
    run: &'a Run,
    model: &'a Model,
    past: Past<'a>,
    /// Of a small run, so that its axis keeps still from step to step.
    known_end: Option<f64>,
    selection: Selection,
    selected_task: Option<TaskId>,
    selected_machine: Option<MachineId>,
}

/// One step, in words and numbers.
struct Account {
    sentence: String,
    table: Table,
    choice: Option<Choice>,
}

impl Scene<'_> {
    pub fn with<T>(run: &Run, selection: &Selection, draw: impl FnOnce(&Scene) -> T) -> T {
        // Looking ahead writes to the history, so it comes before that is borrowed.
        let known_end = (run.model.runnable <= SMALL_RUN).then(|| run.final_makespan());
        let (cluster, history) = (&run.model.cluster, run.history.borrow());
        draw(&Scene {
            run,
            known_end,
            model: &run.model,
            past: history.up_to(run.steps),
            selection: *selection,
            selected_task: selection.task.map(TaskId).filter(|task| task.index() < cluster.tasks().len()),
            selected_machine: selection.machine.map(MachineId).filter(|id| id.index() < run.stations.len()),
        })
    }

    pub fn charts(&self) -> [Chart; 3] {
        let (figures, over_time) = self.satisfaction_over_time();
        [self.timeline(), over_time, self.satisfaction_by_priority(&figures)]
    }

    pub fn picture(&self) -> Picture {
        let (figures, over_time) = self.satisfaction_over_time();
        let Account { sentence, table, choice } = self.account(&figures);
        let (queues, queues_note) = self.queues();
        let own = QueuePicture {
            clock: time(self.run.now),
            metrics: figures.of(&figures.all).into(),
            timeline: Rc::new(self.timeline()),
            over_time: Rc::new(over_time),
            // The panel's own switch says which view it is.
            by_priority: Rc::new(Chart {
                title: "Satisfaction".into(),
                ..self.satisfaction_by_priority(&figures)
            }),
            selected: self.selected_task.map(|task| self.story(task)),
            queues,
            queues_note,
            table,
        };
        Picture {
            sentence,
            notes: self.run.notes(),
            unscheduled: UnscheduledList::new(&self.model.cluster, &self.model.unscheduled),
            pseudocode: self.pseudocode(),
            choice,
            lab: LabPicture::Queue(Rc::new(own)),
        }
    }

    fn account(&self, figures: &Figures) -> Account {
        match self.run.latest {
            Step::Nothing => self.beginning(),
            Step::Arrived { released } => self.arrival(released),
            Step::Dispatched(offer) => self.dispatch(offer),
            Step::Started { machine, job, place } => self.start(machine, job, place),
            Step::Finished(machine, task) => self.finish(machine, task, figures),
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        let mut lines = vec!["when a batch arrives:".to_owned()];
        lines.extend(self.model.method.pseudocode.iter().map(|line| format!("  {line}")));
        let sends = lines.len() - 1;
        let sorts = match self.model.method.order {
            Order::Joined => "  keep its queue in the order of joining",
            Order::Priority => "  sort its queue by priority",
            Order::AgedPriority => "  age its queue's priorities, and sort by them",
            Order::DueTime => "  sort its queue by due time",
        };
        let backfills =
            self.model.backfills.then_some("  start any other that fits and cannot delay the head");
        let on_a_machine =
            ["when a task joins or finishes on a machine:", sorts, "  while the head fits, start it"];
        lines.extend(on_a_machine.into_iter().chain(backfills).map(String::from));
        let current = match self.run.latest {
            Step::Nothing => None,
            Step::Arrived { .. } => Some(0),
            Step::Dispatched(_) => Some(sends),
            Step::Finished(..) => Some(sends + 1),
            Step::Started { place, .. } => Some(sends + 3 + usize::from(place > 0)),
        };
        Pseudocode { lines, current }
    }

    /// The machine and the task that the latest step was about.
    fn subject(&self) -> Option<(MachineId, TaskId)> {
        match self.run.latest {
            Step::Dispatched(offer) => Some((offer.machine, self.run.batch.offers.tasks[offer.row])),
            Step::Started { machine, job, .. } => Some((machine, job.task)),
            Step::Finished(machine, task) if !self.run.is_finished() => Some((machine, task)),
            _ => None,
        }
    }

    /// At most `most` machines, around the selected one or the latest step's.
    fn machines_in_sight(&self, most: usize) -> impl ExactSizeIterator<Item = MachineId> + use<> {
        let centre = self.selected_machine.or(self.subject().map(|(machine, _)| machine));
        page_of(centre.map_or(0, MachineId::index), self.run.stations.len(), most)
            .map(|id| MachineId(id as u32))
    }

    fn name(&self, task: TaskId) -> String {
        self.model.cluster.task_name(task)
    }

    fn tag(&self, task: TaskId) -> Tag {
        Tag::task(&self.model.cluster, task)
    }

    fn task_row(&self, task: TaskId, cells: impl IntoIterator<Item = Cell>) -> TableRow {
        TableRow { name: self.name(task), task: Some(self.tag(task)), cells: cells.into_iter().collect() }
    }
}

/// The indices on the page that holds `index`.
fn page_of(index: usize, length: usize, size: usize) -> Range<usize> {
    let first = (index / size * size).min(length.saturating_sub(size));
    first..length.min(first + size)
}

/// To the second, and finer where it has a fraction: these are numbers to check by hand.
fn time(seconds: f64) -> String {
    // Only the finest form tells these two apart.
    static FINEST: LazyLock<Units> =
        LazyLock::new(|| Units::telling_apart("", [(3600.0, 0.0), (3600.1, 0.0)]));
    FINEST.time(seconds.max(0.0))
}

/// `12.5 s`, for a term of a formula.
fn seconds(seconds: f64) -> String {
    format!("{} s", significant(seconds.max(0.0), 6))
}

fn share(value: f64) -> String {
    let short = (value * 1000.0).round() / 1000.0;
    percent(if short > 0.0 && short < 1.0 { short } else { value })
}
