//! What one step did.

use crate::scenario::TaskId;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Begin,
    Placed {
        stay: usize,
        was_pending: bool,
    },
    /// It was placed by evicting others.
    Preempted {
        stay: usize,
    },
    Pending(TaskId),
    Finished {
        stay: usize,
    },
    Down {
        node: usize,
        pods: usize,
    },
    Up {
        node: usize,
    },
    Checked(Reading),
    /// The step was a question's, and not the run's own.
    StoodBy,
}

/// The autoscaler's look at the load.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub row: usize,
    pub demand: f64,
    pub running: u32,
    /// The copies that were wanted before, whether running or pending.
    pub before: u32,
    pub wanted: u32,
}

/// The lines of the pseudocode.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Line {
    EachPod,
    Filter,
    Preempt,
    Pend,
    Pick,
    Retry,
    SendBack,
    Scale,
}
