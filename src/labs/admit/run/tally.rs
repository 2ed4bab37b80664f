//! The sums behind the metrics.

use crate::scenario::Stream;
use crate::schedule::Outcome;

#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    total: f64,
    weight: f64,
}

impl Mean {
    pub fn add(&mut self, total: f64, weight: f64) {
        self.total += total;
        self.weight += weight;
    }

    pub fn value(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.total / self.weight)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub makespan: f64,
    /// By stream.
    pub power: [Mean; 2],
    pub wait: [Mean; 2],
    pub coefficient: Mean,
    /// By resource.
    pub utilisation: Vec<Mean>,
    pub retention: Mean,
    pub evictions: u32,
    pub stops: u32,
    pub work_lost: f64,
    pub rounds_over_budget: u32,
    pub largest_gap: f64,
}

impl Tally {
    pub fn new(resources: usize) -> Self {
        Self { utilisation: vec![Mean::default(); resources], ..Self::default() }
    }

    pub(super) fn note_wait(&mut self, stream: Stream, seconds: f64, is_first: bool) {
        self.wait[stream as usize].add(seconds, f64::from(is_first));
    }

    pub(super) fn note_setback(&mut self, outcome: Outcome, work: f64) {
        *if outcome == Outcome::Evicted { &mut self.evictions } else { &mut self.stops } += 1;
        self.work_lost += work;
    }

    pub(super) fn note_round(&mut self, retention: Option<f64>, gap: Option<f64>) {
        self.retention.add(retention.unwrap_or(0.0), f64::from(retention.is_some()));
        self.rounds_over_budget += u32::from(gap.is_some());
        self.largest_gap = self.largest_gap.max(gap.unwrap_or(0.0));
    }
}
