//! The equations of Zhou, Wang and Ye, *Research of a novel cloud task scheduling algorithm*, by their numbers.

use crate::base::instant::no_later;

/// Equation 3.
pub(crate) fn transfer_seconds(size: f64, bandwidth: Option<f64>) -> f64 {
    bandwidth.map_or(0.0, |bandwidth| size / bandwidth)
}

/// A task's promise: to be done `deadline` seconds after its `arrival`.
#[derive(Clone, Copy)]
pub struct Promise {
    pub arrival: f64,
    pub deadline: Option<f64>,
}

impl Promise {
    pub fn due(self) -> Option<f64> {
        self.deadline.map(|deadline| self.arrival + deadline)
    }

    pub fn is_kept(self, finish: f64) -> bool {
        // Clock times are compared, since subtracting them would magnify their rounding.
        self.due().is_none_or(|due| no_later(finish, due))
    }

    /// Equation 5, and with a predicted finish equation 7.
    pub fn satisfaction(self, finish: f64) -> f64 {
        match self.deadline {
            Some(deadline) if !self.is_kept(finish) => deadline / (finish - self.arrival),
            _ => 1.0,
        }
    }
}

/// Equation 8, for a task that has been in a machine's queue from `joined` until `now`.
pub fn aged_priority(priority: u32, deadline: f64, joined: f64, now: f64) -> u32 {
    if no_later(now, joined + deadline) {
        return priority;
    }
    priority.saturating_sub(periods(deadline, joined, now)).max(1)
}

/// How many whole periods have passed.
fn periods(period: f64, since: f64, now: f64) -> u32 {
    let whole = ((now - since) / period).floor();
    (if no_later(since + (whole + 1.0) * period, now) { whole + 1.0 } else { whole }) as u32
}

/// Ours, not the paper's: the slack that a task has at its arrival, in as many parts as its priority.
pub(crate) fn slack_period(priority: u32, deadline: f64, seconds: f64) -> f64 {
    (deadline - seconds).max(0.0) / f64::from(priority)
}

/// Ours: a task rises by one for each part of its slack that has run out.
pub(crate) fn slack_priority(priority: u32, period: f64, arrival: f64, now: f64) -> u32 {
    if no_later(arrival + f64::from(priority - 1) * period, now) {
        return 1;
    }
    priority.saturating_sub(periods(period, arrival, now)).max(1)
}

/// The time before which a task that has aged from `priority` to `aged` cannot rise again.
pub(crate) fn next_promotion(priority: u32, aged: u32, deadline: f64, joined: f64) -> Option<f64> {
    (aged > 1).then(|| joined + f64::from(priority - aged + 1) * deadline)
}

/// Runs shorter than this count as this long, so that they do not swamp a mean of slowdowns.
const SHORTEST_SECONDS: f64 = 10.0;

/// Not the paper's: the measure that studies of workload logs use.
pub(crate) fn bounded_slowdown(turnaround: f64, seconds: f64) -> f64 {
    (turnaround / seconds.max(SHORTEST_SECONDS)).max(1.0)
}
