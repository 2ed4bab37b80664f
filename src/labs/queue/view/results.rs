//! The result, for the checker, scripts and the command line.

use super::figures::{COLUMNS, Figures, MOST_CLASSES, Progress};
use crate::base::words::{grouped, machine_count};
use crate::labs::queue::model::Model;
use crate::labs::queue::run::Run;
use crate::labs::report::RunsReport;
use crate::labs::{Output, Results, Summary};
use crate::scenario::MachineId;
use crate::schedule::{self, Metric, Outcome, Point, Schedule};

impl Run {
    fn figures(&self) -> Figures {
        Figures::new(&self.model, &Progress::of_dispatch(self, self.history.borrow().up_to(self.steps)))
    }

    fn schedule(&self) -> Schedule {
        let history = self.history.borrow();
        let past = history.up_to(self.steps);
        let run = |task| {
            let record = past.record(task);
            let (finish, outcome) = if past.has_finished(task) {
                (record.finish, Outcome::Done)
            } else {
                (f64::INFINITY, Outcome::Running)
            };
            schedule::Run { task, machine: MachineId(record.machine), start: record.start, finish, outcome }
        };
        let runs = self.model.cluster.tasks().filter(|&task| past.has_started(task)).map(run).collect();
        let makespan = past.finished().iter().map(|&task| past.record(task).finish).fold(0.0, f64::max);
        Schedule { runs, unscheduled: self.model.unscheduled.clone(), point: Point { makespan, cost: 0.0 } }
    }

    fn report(&self) -> RunsReport<'_> {
        RunsReport {
            cluster: &self.model.cluster,
            schedule: self.schedule(),
            metrics: self.metrics(),
            notes: notes(&self.model),
            is_finished: self.is_finished(),
        }
    }
}

impl Results for Run {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        self.figures().metrics()
    }

    fn output(&self) -> Output<'_> {
        Output::Runs(self.report())
    }

    fn summary(&self) -> Summary {
        let figures = self.figures();
        let headline = say!(
            "{count} task finished on {machines}, {late} late."
                | "{count} tasks finished on {machines}, {late} late.",
            count = self.finished,
            machines = machine_count(self.stations.len()),
            late = grouped(self.finished - figures.all.on_time)
        );
        let rows = figures.rows(|metric| metric.written(""));
        let mut summary = self.report().summary(headline);
        summary.footnotes.splice(..0, (self.finished > 0).then(|| figures.overall_sentence()));
        Summary { columns: COLUMNS.map(String::from).into(), rows, ..summary }
    }
}

pub(super) fn notes(model: &Model) -> Vec<String> {
    let cut = (model.priorities.len() > MOST_CLASSES)
        .then(|| say!("Only the {most} highest priorities have figures of their own.", most = MOST_CLASSES));
    model.notes.iter().cloned().chain(cut).collect()
}
