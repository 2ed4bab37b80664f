//! Where an experiment's runs ended, so that a faster or a slower machine can end them at the same steps.

use super::Budget;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// No run took more.
    most_steps: u64,
    /// The steps of each run that was stopped sooner, by its index.
    stopped: BTreeMap<usize, u64>,
}

/// How one run ended.
pub(super) struct Ending {
    pub index: usize,
    pub steps: u64,
    pub was_stopped: bool,
}

impl Replay {
    pub(super) fn of(endings: &[Ending]) -> Self {
        let most_steps = endings.iter().map(|ending| ending.steps).max().unwrap_or(0);
        let stopped = endings.iter().filter(|ending| ending.was_stopped && ending.steps < most_steps);
        Self { most_steps, stopped: stopped.map(|ending| (ending.index, ending.steps)).collect() }
    }

    /// The budget of one run, with steps in place of the clock.
    pub(super) fn budget(&self, index: usize, original: Budget) -> Budget {
        let steps = self.stopped.get(&index).copied().unwrap_or(self.most_steps);
        Budget { steps: Some(steps), time_limit: None, ..original }
    }
}
