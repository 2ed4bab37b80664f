//! The run, as the player and the command line see it.

use super::metrics::{COLUMNS, Figures, MOST_CLASSES};
use super::picture::Scene;
use super::run::{Run, Step};
use crate::base::words::{counted, grouped};
use crate::labs::report::RunsReport;
use crate::labs::{Picture, Results, Status, Stepper, Summary, Views};
use crate::picture::chart::Chart;
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::{self, Metric, Outcome, Point, Schedule};

impl Run {
    fn figures(&self) -> Figures {
        Figures::new(self, self.history.borrow().up_to(self.steps))
    }

    pub fn notes(&self) -> Vec<String> {
        let cut = (self.model.priorities.len() > MOST_CLASSES)
            .then(|| format!("Only the {MOST_CLASSES} highest priorities have figures of their own."));
        self.model.notes.iter().cloned().chain(cut).collect()
    }

    fn schedule(&self) -> Schedule {
        let history = self.history.borrow();
        let past = history.up_to(self.steps);
        let run = |task| {
            let visit = past.visit(task);
            let (finish, outcome) = if past.has_finished(task) {
                (visit.finish, Outcome::Done)
            } else {
                (f64::INFINITY, Outcome::Running)
            };
            schedule::Run { task, machine: MachineId(visit.machine), start: visit.start, finish, outcome }
        };
        let runs = self.model.cluster.tasks().filter(|&task| past.has_started(task)).map(run).collect();
        let makespan = past.finished().iter().map(|&task| past.visit(task).finish).fold(0.0, f64::max);
        Schedule { runs, unscheduled: self.model.unscheduled.clone(), point: Point { makespan, cost: 0.0 } }
    }

    fn report(&self) -> RunsReport<'_> {
        RunsReport {
            cluster: &self.model.cluster,
            schedule: self.schedule(),
            metrics: self.metrics(),
            notes: self.notes(),
            is_finished: self.is_finished(),
        }
    }
}

impl Stepper for Run {
    fn step(&mut self) {
        self.advance();
    }

    fn status(&self) -> Status {
        let (is_finished, is_milestone) = (self.is_finished(), matches!(self.latest, Step::Dispatched(_)));
        Status { step: self.steps.into(), stage: 0, is_milestone, ends_stage: is_finished, is_finished }
    }

    fn stride(&self) -> u64 {
        // A dispatch reads the whole table, and may play a queue that holds every task.
        let (model, machines) = (&self.model, self.stations.len());
        let played = if model.is_first_come || !model.method.predicts { 0 } else { model.runnable };
        let effort = (model.widest_choice + 10) * machines + 10 * played;
        (100_000 / effort.max(1)).clamp(1, 400) as u64
    }

    fn footprint(&self) -> usize {
        self.bytes()
    }
}

impl Results for Run {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        self.figures().metrics()
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn summary(&self) -> Summary {
        let figures = self.figures();
        let (tasks, machines) = (counted(self.finished, "task"), counted(self.stations.len(), "machine"));
        let headline =
            format!("{tasks} finished on {machines}, {} late.", grouped(self.finished - figures.all.on_time));
        let rows = figures.rows().map(|(name, tally)| {
            [name, grouped(tally.tasks)]
                .into_iter()
                .chain(figures.of(tally).map(|metric| metric.written("")))
                .collect()
        });
        Summary {
            columns: COLUMNS.map(String::from).into(),
            rows: rows.collect(),
            ..self.report().summary(headline)
        }
    }
}

impl Views for Run {
    fn picture(&self, selection: &Selection) -> Picture {
        Scene::with(self, selection, |scene| scene.picture())
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        Scene::with(self, selection, |scene| scene.charts().into())
    }
}
