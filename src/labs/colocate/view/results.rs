//! The figures and the runs of a result.

use crate::base::measure::Measure;
use crate::base::words::host_count;
use crate::labs::colocate::run::{Done, Simulation};
use crate::labs::report::RunsReport;
use crate::labs::{Output, Results, Summary};
use crate::schedule::{Better, Metric, Outcome, Point, Run, Schedule};

impl Simulation {
    fn schedule(&self) -> Schedule {
        let state = &self.state;
        let under_way = state.active_tasks().filter(|active| !active.is_paused).map(|active| Run {
            task: active.task(),
            machine: active.stretch.slot.host,
            start: active.landed,
            finish: f64::INFINITY,
            outcome: Outcome::Running,
        });
        let mut runs: Vec<Run> = state.record.runs.iter().copied().chain(under_way).collect();
        runs.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.task.cmp(&b.task)));
        let point = Point { makespan: state.record.last_finish, cost: 0.0 };
        Schedule { runs, unscheduled: state.unscheduled(), point }
    }

    fn report(&self) -> RunsReport<'_> {
        RunsReport {
            cluster: &self.state.model.cluster,
            schedule: self.schedule(),
            metrics: self.metrics(),
            notes: self.state.model.notes.clone(),
            is_finished: self.state.is_finished(),
        }
    }
}

impl Results for Simulation {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        use Measure::{Count, Number, Seconds};
        let state = &self.state;
        let record = &self.state.record;
        let mean =
            |of: fn(&Done) -> f64| record.done.iter().map(of).sum::<f64>() / record.done.count() as f64;
        let in_conflict = state.hosts.iter().fold(0.0, |sum, host| sum + host.conflict_time(state.now()));
        let lower =
            |key, title: String, measure, value: f64| Metric::new(key, &title, measure, Better::Lower, value);
        let lag = record.total_lag / record.changes_detected as f64;
        vec![
            Metric::makespan((record.done.count() > 0 || state.is_finished()).then_some(record.last_finish)),
            lower("mean_slowdown", say!("Mean slowdown"), Number, mean(Done::slowdown)),
            lower("conflict_time", say!("Time in conflict"), Seconds, in_conflict),
            lower("migrations", say!("Migrations"), Count, record.migrations.count() as f64),
            lower("mean_wait", say!("Mean wait"), Seconds, mean(|done| done.waited)),
            lower("mean_lag", say!("Detection lag"), Seconds, lag),
            lower("false_alarms", say!("False alarms"), Count, record.false_alarms as f64),
        ]
    }

    fn output(&self) -> Output<'_> {
        Output::Runs(self.report())
    }

    fn summary(&self) -> Summary {
        self.report().summary(say!(
            "{count} task finished on {hosts}." | "{count} tasks finished on {hosts}.",
            count = self.state.record.done.count(),
            hosts = host_count(self.state.hosts.len())
        ))
    }
}
