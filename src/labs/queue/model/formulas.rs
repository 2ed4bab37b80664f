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
    let whole = ((now - joined) / deadline).floor();
    let deadlines_waited = if no_later(joined + (whole + 1.0) * deadline, now) { whole + 1.0 } else { whole };
    priority.saturating_sub(deadlines_waited as u32).max(1)
}

/// The time before which a task that has aged from `priority` to `aged` cannot rise again.
pub(crate) fn next_promotion(priority: u32, aged: u32, deadline: f64, joined: f64) -> Option<f64> {
    (aged > 1).then(|| joined + f64::from(priority - aged + 1) * deadline)
}
