//! The sums behind the metrics.

use super::model::sum;
use super::state::State;
use crate::base::measure::Measure;
use crate::scenario::Stream;
use crate::schedule::{Better, Metric, Outcome};

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    weight: f64,
}

impl Mean {
    fn add(&mut self, total: f64, weight: f64) {
        (self.total, self.weight) = (self.total + total, self.weight + weight);
    }

    fn value(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.total / self.weight)
    }
}

#[derive(Clone, Default)]
pub struct Tally {
    pub makespan: f64,
    /// By stream.
    power: [Mean; 2],
    wait: [Mean; 2],
    coefficient: Mean,
    /// By resource.
    utilisation: Vec<Mean>,
    retention: Mean,
    evictions: u32,
    stops: u32,
    work_lost: f64,
    pub rounds_over_budget: u32,
    pub largest_gap: f64,
}

impl Tally {
    pub fn new(resources: usize) -> Self {
        Self { utilisation: vec![Mean::default(); resources], ..Self::default() }
    }

    pub fn note_wait(&mut self, stream: Stream, seconds: f64, is_first: bool) {
        self.wait[stream as usize].add(seconds, f64::from(is_first));
    }

    pub fn note_setback(&mut self, outcome: Outcome, work: f64) {
        *if outcome == Outcome::Evicted { &mut self.evictions } else { &mut self.stops } += 1;
        self.work_lost += work;
    }

    pub fn note_round(&mut self, retention: Option<f64>, gap: Option<f64>) {
        self.retention.add(retention.unwrap_or(0.0), f64::from(retention.is_some()));
        self.rounds_over_budget += u32::from(gap.is_some());
        self.largest_gap = self.largest_gap.max(gap.unwrap_or(0.0));
    }
}

impl State {
    pub fn pass_time(&mut self, until: f64) {
        let seconds = until - self.now;
        if seconds > 0.0 {
            for (stream, power) in self.power().into_iter().enumerate() {
                self.tally.power[stream].add(power * seconds, seconds);
            }
            if let Some(coefficient) = self.use_coefficient() {
                self.tally.coefficient.add(coefficient * seconds, seconds);
            }
            let held = self.model.needs_of(self.running.keys().copied());
            for ((mean, held), pool) in self.tally.utilisation.iter_mut().zip(held).zip(&self.pool) {
                if pool.is_finite() {
                    mean.add(held * seconds, pool * seconds);
                }
            }
            self.now = until;
        }
    }

    /// The power, divided by the sum over resources of the highest value that runs on it or waits for it.
    pub fn use_coefficient(&self) -> Option<f64> {
        let mut highest = vec![0.0; self.pool.len()];
        for &job in self.running.keys().chain(self.waiting.keys()) {
            let asked = highest.iter_mut().zip(self.model.needs(job)).filter(|(_, need)| **need > 0.0);
            asked.for_each(|(highest, _)| *highest = self.model.jobs[job].value.max(*highest));
        }
        let total = sum(highest.into_iter());
        (total > 0.0).then(|| sum(self.power().into_iter()) / total)
    }

    pub fn metrics(&self) -> Vec<Metric> {
        use Better::{Higher, Lower, Neither};
        use Measure::{Count, Number, Seconds, Share};
        let tally = &self.tally;
        let ([local, grid], [local_wait, grid_wait]) =
            (tally.power.map(Mean::value), tally.wait.map(Mean::value));
        let mut utilisation = Mean::default();
        tally
            .utilisation
            .iter()
            .filter_map(|mean| mean.value())
            .for_each(|share| utilisation.add(share, 1.0));
        vec![
            Metric::makespan(tally.makespan),
            Metric::new("mean_power", "Mean power", Number, Higher, local.zip(grid).map(|(a, b)| a + b)),
            Metric::new("mean_power_local", "Mean power, local", Number, Neither, local),
            Metric::new("mean_power_grid", "Mean power, grid", Number, Neither, grid),
            Metric::new("use_coefficient", "Use coefficient", Number, Higher, tally.coefficient.value()),
            Metric::new("utilisation", "Utilisation", Share, Higher, utilisation.value()),
            Metric::new("retention", "Retention", Share, Higher, tally.retention.value()),
            Metric::new("mean_wait_local", "Mean wait, local", Seconds, Lower, local_wait),
            Metric::new("mean_wait_grid", "Mean wait, grid", Seconds, Lower, grid_wait),
            Metric::new("evictions", "Evictions", Count, Lower, f64::from(tally.evictions)),
            Metric::new("outage_stops", "Stopped by outages", Count, Lower, f64::from(tally.stops)),
            Metric::new("work_lost", "Work lost", Number, Lower, tally.work_lost),
            Metric::new("rounds", "Rounds", Count, Neither, self.round.number as f64),
            Metric::new(
                "rounds_over_budget",
                "Rounds out of budget",
                Count,
                Lower,
                f64::from(tally.rounds_over_budget),
            ),
            Metric::new("largest_gap", "Largest gap to a bound", Share, Lower, tally.largest_gap),
        ]
    }
}
