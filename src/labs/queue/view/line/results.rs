//! The result, for the checker, scripts and the command line.

use super::context::{Context, is_run, stints};
use crate::base::words::machine_count;
use crate::labs::queue::run::line::{LineRun, Stint};
use crate::labs::queue::view::figures::{Figures, Finished, Progress};
use crate::labs::queue::view::results;
use crate::labs::report::RunsReport;
use crate::labs::{Output, Results, Summary};
use crate::scenario::link::Selection;
use crate::schedule::{Metric, Outcome, Point, Run, Schedule};

/// The metrics that follow from waits alone. The others would depend on machines that a log does not name.
const RECORDED: [&str; 6] =
    ["mean_wait", "longest_wait", "mean_turnaround", "mean_first_wait", "bounded_slowdown", "fairness"];

const LEADING: [&str; 9] = [
    "mean_turnaround",
    "mean_wait",
    "mean_first_wait",
    "longest_wait",
    "bounded_slowdown",
    "preemptions",
    "fairness",
    "utilisation",
    "makespan",
];

impl LineRun {
    fn context(&self) -> Context<'_> {
        Context::new(self, &Selection::default())
    }

    /// Task by task.
    fn schedule(&self) -> Schedule {
        let run = |&Stint { task, machine, start, finish, outcome, .. }| {
            let finish = if outcome == Outcome::Running { f64::INFINITY } else { finish };
            Run { task, machine, start, finish, outcome }
        };
        let mut runs: Vec<Run> = stints(&self.state).filter(|stint| is_run(stint)).map(run).collect();
        runs.sort_by_key(|run| run.task);
        let makespan = self.state.done.iter().map(|done| done.finish).fold(0.0, f64::max);
        let unscheduled = self.unscheduled();
        Schedule { runs, unscheduled, point: Point { makespan, cost: 0.0 } }
    }

    fn report(&self) -> RunsReport<'_> {
        let view = self.context();
        RunsReport {
            cluster: &self.state.model.base.cluster,
            schedule: self.schedule(),
            metrics: Figures::new(view.base, &view.progress).metrics(),
            notes: notes(&view, &view.recorded()),
            is_finished: self.is_finished(),
        }
    }
}

impl Results for LineRun {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        let view = self.context();
        Figures::new(view.base, &view.progress).metrics()
    }

    fn leading_metrics(&self) -> Vec<String> {
        let on_time = self.state.model.base.has_deadlines().then_some("on_time");
        LEADING.into_iter().chain(on_time).map(String::from).collect()
    }

    fn recorded(&self) -> Option<Vec<Metric>> {
        let view = self.context();
        recorded_metrics(&view, &view.recorded())
    }

    fn output(&self) -> Output<'_> {
        Output::Runs(self.report())
    }

    fn summary(&self) -> Summary {
        let headline = say!(
            "{count} task finished on {machines}." | "{count} tasks finished on {machines}.",
            count = self.state.done.count(),
            machines = machine_count(self.state.rooms.len())
        );
        let mut report = self.report();
        report.metrics.retain(|metric| !metric.key.contains("_priority_"));
        report.summary(headline)
    }
}

fn recorded_metrics(view: &Context, recorded: &[Finished]) -> Option<Vec<Metric>> {
    let progress = Progress { finished: recorded.into(), ..Progress::default() };
    let metrics = (!recorded.is_empty()).then(|| Figures::new(view.base, &progress).metrics())?;
    Some(metrics.into_iter().filter(|metric| RECORDED.contains(&metric.key.as_str())).collect())
}

pub(super) fn notes(view: &Context, recorded: &[Finished]) -> Vec<String> {
    let mut notes = results::notes(view.base);
    if view.model.settings().backfill && !view.backfills() {
        notes.push(say!(
            "The setting backfill is for a queue on each machine; with one line, use easy or conservative."
        ));
    }
    if let Some([wait, .., slowdown, _]) = recorded_metrics(view, recorded).as_deref() {
        notes.push(say!(
            "The log itself recorded, for {count} task, a mean wait of {wait} and a bounded slowdown of {slowdown}."
                | "The log itself recorded, for {count} tasks, a mean wait of {wait} and a bounded slowdown of {slowdown}.",
            count = recorded.len(),
            wait = wait.written(""),
            slowdown = slowdown.written("")
        ));
    }
    notes
}
