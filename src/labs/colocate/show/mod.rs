//! Words, tables and charts, made from a run's state and its latest step when someone asks.

mod heat_map;
mod numbers;
mod question;
mod review;
mod sentence;
mod timeline;
mod trace;

use super::matrix::Kind;
use super::migration;
use super::record::Step;
use super::world::World;
use crate::base::measure::Measure;
use crate::base::units::significant;
use crate::base::words::shortened;
use crate::labs::{LabPicture, Picture, Pseudocode, UnscheduledList};
use crate::picture::chart::Chart;
use crate::scenario::link::Selection;
use crate::scenario::settings::colocate::Profile;
use crate::scenario::{MachineId, Phase, TaskId};
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const MOST_PROFILES: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColocatePicture {
    pub metrics: Vec<Metric>,
    pub timeline: Rc<Chart>,
    /// One task's samples and averages: all of them, and those around its latest change.
    pub monitor: Rc<Chart>,
    pub close_up: Option<Rc<Chart>>,
    /// The numbers behind the latest step.
    pub numbers: Table,
    pub history: Table,
    /// Once the run has ended, the profiles that it added to.
    pub learned: Vec<Remembered>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<TableRow>,
    pub footnote: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub cells: Vec<String>,
    pub is_chosen: bool,
    pub is_ruled_out: bool,
    /// Its first cell names this task, and selects it.
    pub task: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remembered {
    pub name: String,
    pub runs: u32,
    /// Kind and work.
    pub phases: Vec<(String, f64)>,
}

impl Remembered {
    /// As `colocate.history` holds it.
    pub fn saved(&self) -> Profile {
        let phases = self.phases.iter().map(|(kind, work)| Phase { kind: kind.clone(), work: *work });
        Profile { runs: self.runs, phases: phases.collect() }
    }
}

pub struct Scene<'a> {
    pub world: &'a World,
    pub step: &'a Step,
    pub selection: &'a Selection,
}

fn time(seconds: f64) -> String {
    Measure::Seconds.write(seconds, "")
}

/// An entry, an affinity or a rate.
fn share(value: f64) -> String {
    let text = significant(value, 3);
    if text.len() == 3 { text + "0" } else { text }
}

impl Scene<'_> {
    pub fn picture(&self, metrics: Vec<Metric>) -> Picture {
        let (model, (monitor, close_up)) = (&self.world.model, self.traces());
        let own = ColocatePicture {
            metrics,
            timeline: Rc::new(self.timeline()),
            monitor: Rc::new(monitor),
            close_up: close_up.map(Rc::new),
            numbers: self.numbers(),
            history: self.history(),
            learned: self.learned(),
        };
        Picture {
            sentence: self.sentence(),
            notes: model.notes.clone(),
            unscheduled: UnscheduledList::new(&model.cluster, &model.unscheduled),
            pseudocode: self.pseudocode(),
            choice: self.choice(),
            lab: LabPicture::Colocate(Rc::new(own)),
        }
    }

    pub fn charts(&self) -> Vec<Chart> {
        vec![self.timeline(), self.traces().0, self.heat_map()]
    }

    fn pseudocode(&self) -> Pseudocode {
        let rules = self.world.rules;
        let own = rules.pseudocode.len();
        let current = match self.step {
            Step::Start(_, pick) => Some(pick.line),
            Step::Wait(..) => Some(own - 1),
            Step::Detect(..) => Some(own),
            Step::Review(review) => Some(own + if review.chosen().is_some() { 2 } else { 3 }),
            Step::Resume(..) => Some(own + 4),
            _ => None,
        };
        let migrating: &[&str] = if rules.migrates { &migration::PSEUDOCODE } else { &[] };
        Pseudocode::new(&[rules.pseudocode, migrating].concat(), current)
    }

    fn learned(&self) -> Vec<Remembered> {
        let rows = self.world.model.cluster.scenario().tasks.iter().zip(&self.world.history);
        let new = rows.filter_map(|(task, memory)| Some((task, memory.as_ref().filter(|it| it.is_new)?)));
        let most = if self.world.is_finished() { MOST_PROFILES } else { 0 };
        // Six digits are plenty for an estimate, and keep the scenario readable.
        let tidy = |work: f64| format!("{work:.5e}").parse().unwrap_or(work);
        let profiles = new.take(most).map(|(task, memory)| Remembered {
            name: task.name.clone(),
            runs: memory.runs,
            phases: memory.spans.iter().map(|span| (self.kind(span.kind).into(), tidy(span.work))).collect(),
        });
        profiles.collect()
    }

    /// The task that the latest step was about.
    fn subject(&self) -> Option<TaskId> {
        match *self.step {
            Step::Start(task, _) | Step::Wait(task, _) => Some(task),
            Step::NewPhase(_, task) | Step::Detect(_, task, _) | Step::Resume(_, task) => Some(task),
            Step::Review(ref review) => Some(review.chosen().map_or(review.pair[0].0, |chosen| chosen.mover)),
            Step::Finish { done, .. } => Some(done.task),
            Step::Begin | Step::Quiet => None,
        }
    }

    /// A link may name a task that an edit has removed.
    fn selected(&self) -> Option<TaskId> {
        self.selection.task.map(TaskId).filter(|task| task.index() < self.world.model.cluster.tasks().len())
    }

    fn task(&self, task: TaskId) -> String {
        shortened(&self.world.model.cluster.task_name(task), 40)
    }

    fn host(&self, host: MachineId) -> String {
        shortened(&self.world.model.cluster.machine_name(host), 40)
    }

    fn kind(&self, kind: Kind) -> &str {
        &self.world.model.matrix.names[kind]
    }

    fn currency(&self) -> &str {
        &self.world.model.cluster.scenario().currency
    }
}
