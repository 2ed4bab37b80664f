//! What a run remembers of each pod.

use crate::labs::place::model::Pin;
use crate::schedule::{Outcome, Run};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Untried,
    Pending,
    /// Running or done, by the number of its stay.
    Placed(u32),
    /// The autoscaler does not want it.
    Spare,
    /// It was being deleted when it lost its node.
    Gone,
}

/// One pod's time on one node.
#[derive(Clone, Copy)]
pub(crate) struct Stay {
    pub run: Run,
    /// As it was when the pod was placed.
    pub pin: Pin,
    pub first_step: u64,
    pub(super) last_step: Option<u64>,
    pub breaks_a_rule: bool,
    pub preferences_met: u32,
}

impl Stay {
    pub(crate) fn is_last(&self) -> bool {
        matches!(self.run.outcome, Outcome::Running | Outcome::Done)
    }
}
