//! The result, for the checker, scripts and the command line.

use crate::base::measure::Measure::{Count, Number, Seconds, Share};
use crate::base::units::percent;
use crate::base::words::grouped;
use crate::labs::admit::run::{Mean, Run, State};
use crate::labs::report::RunsReport;
use crate::labs::{Output, Results, Summary};
use crate::scenario::MachineId;
use crate::schedule::Better::{Higher, Lower, Neither};
use crate::schedule::{self, Metric, Point, Schedule};

impl Results for Run {
    fn schedules(&self) -> Vec<Schedule> {
        vec![schedule(&self.state)]
    }

    fn metrics(&self) -> Vec<Metric> {
        metrics(&self.state)
    }

    fn output(&self) -> Output<'_> {
        Output::Runs(report(&self.state))
    }

    fn summary(&self) -> Summary {
        report(&self.state).summary(say!(
            "{policy}: {done} of {count} job done." | "{policy}: {done} of {count} jobs done.",
            count = self.state.model.cluster.tasks().len(),
            policy = self.rules.title,
            done = grouped(self.state.done)
        ))
    }
}

fn schedule(state: &State) -> Schedule {
    let runs = state.all_runs().into_iter().map(|run| schedule::Run {
        task: state.model.jobs[run.job].task,
        machine: MachineId::POOL,
        start: run.start,
        finish: run.finish,
        outcome: run.outcome,
    });
    let point = Point { makespan: state.tally.makespan, cost: 0.0 };
    Schedule { runs: runs.collect(), unscheduled: state.unscheduled(), point }
}

fn report(state: &State) -> RunsReport<'_> {
    RunsReport {
        cluster: &state.model.cluster,
        schedule: schedule(state),
        metrics: metrics(state),
        notes: notes(state),
        is_finished: state.is_finished(),
    }
}

pub(super) fn metrics(state: &State) -> Vec<Metric> {
    let tally = &state.tally;
    let [local, grid] = tally.power.map(Mean::value);
    let [local_wait, grid_wait] = tally.wait.map(Mean::value);
    let over_budget = f64::from(tally.rounds_over_budget);
    let mut utilisation = Mean::default();
    for share in tally.utilisation.iter().filter_map(|mean| mean.value()) {
        utilisation.add(share, 1.0);
    }
    vec![
        Metric::makespan(tally.makespan),
        Metric::new("mean_power", &say!("Mean power"), Number, Higher, local.zip(grid).map(|(a, b)| a + b)),
        Metric::new("mean_power_local", &say!("Mean power, local"), Number, Neither, local),
        Metric::new("mean_power_grid", &say!("Mean power, grid"), Number, Neither, grid),
        Metric::new("use_coefficient", &say!("Use coefficient"), Number, Higher, tally.coefficient.value()),
        Metric::new("utilisation", &say!("Utilisation"), Share, Higher, utilisation.value()),
        Metric::new("retention", &say!("Retention"), Share, Higher, tally.retention.value()),
        Metric::new("mean_wait_local", &say!("Mean wait, local"), Seconds, Lower, local_wait),
        Metric::new("mean_wait_grid", &say!("Mean wait, grid"), Seconds, Lower, grid_wait),
        Metric::new("evictions", &say!("Evictions"), Count, Lower, f64::from(tally.evictions)),
        Metric::new("outage_stops", &say!("Stopped by outages"), Count, Lower, f64::from(tally.stops)),
        Metric::new("work_lost", &say!("Work lost"), Number, Lower, tally.work_lost),
        Metric::new("rounds", &say!("Rounds"), Count, Neither, state.round.number as f64),
        Metric::new("rounds_over_budget", &say!("Rounds out of budget"), Count, Lower, over_budget),
        Metric::new("largest_gap", &say!("Largest gap to a bound"), Share, Lower, tally.largest_gap),
    ]
}

pub(super) fn notes(state: &State) -> Vec<String> {
    let count = state.tally.rounds_over_budget;
    let over_budget = (count > 0).then(|| {
        let outcome = match state.tally.largest_gap {
            0.0 => say!("Each reached the best value, with a gap of 0%, but may not have settled a tie."),
            gap => say!("The largest gap to a bound was {gap}.", gap = percent(gap)),
        };
        say!(
            "{count} round ran out of budget. {outcome}" | "{count} rounds ran out of budget. {outcome}",
            count,
            outcome
        )
    });
    state.model.notes.iter().cloned().chain(over_budget).collect()
}
