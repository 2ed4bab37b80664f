//! What every lab produces: which task ran where and when, and which could not run.

mod check;
mod point;

pub use check::{Violation, check};
pub use point::Point;

use crate::scenario::{MachineId, TaskId};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub task: TaskId,
    pub machine: MachineId,
    pub start: f64,
    pub finish: f64,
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
