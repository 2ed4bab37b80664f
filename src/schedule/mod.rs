//! What every lab produces: which task ran where and when, and which could not run.

pub mod bill;
mod check;
mod check_shared;
mod metric;
mod point;

pub use check::{Violation, check};
pub use check_shared::{Breach, Room, Sharing, check_shared};
pub use metric::{Better, Metric};
pub use point::Point;

use crate::scenario::{MachineId, TaskId};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub task: TaskId,
    pub machine: MachineId,
    pub start: f64,
    /// Infinite for a run that has not ended, such as a service's.
    pub finish: f64,
    pub outcome: Outcome,
}

/// How a run ended. A task may have several runs, and only its last can be done or running.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Done,
    Running,
    /// It migrated, and keeps its progress.
    Moved,
    /// It was interrupted, and keeps its progress.
    Preempted,
    /// It made room for another task, and starts over.
    Evicted,
    /// An outage or the autoscaler ended it.
    Stopped,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unscheduled {
    pub task: TaskId,
    pub reason: Rc<str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    pub runs: Vec<Run>,
    pub unscheduled: Vec<Unscheduled>,
    /// The makespan and cost that the lab claims.
    pub point: Point,
}

/// Prices are by the hour.
pub fn cost(price: f64, seconds: f64) -> f64 {
    price * seconds / 3600.0
}
