//! A task on a machine, and what a machine has been given.

use crate::labs::plan::model::Tariff;
use crate::scenario::MachineId;
use crate::schedule::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    /// When all its tasks are done.
    pub free: f64,
    /// The seconds that it is paid for, before rounding: its boot, transfers and runs, and if it is rented the
    /// gaps between them.
    pub busy: f64,
    pub is_open: bool,
}

impl Load {
    pub fn unused(tariff: &Tariff) -> Self {
        Self { free: tariff.startup, busy: tariff.startup, is_open: false }
    }

    /// What so many more seconds add to the bill.
    #[inline]
    pub fn charge(&self, tariff: &Tariff, seconds: f64) -> f64 {
        match self.is_open {
            false => tariff.bill(self.busy + seconds),
            true if !tariff.rounds() => crate::schedule::cost(tariff.price, seconds),
            true => tariff.bill(self.busy + seconds) - tariff.bill(self.busy),
        }
    }
}

/// A task on a machine, beside all that is placed already.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub machine: MachineId,
    pub seconds: f64,
    pub start: f64,
    pub finish: f64,
    /// The machine's, with this task.
    pub busy: f64,
    /// Of the whole partial schedule.
    pub point: Point,
}

/// `f64::max` minds NaN, which makes it a function call in wasm.
#[inline]
pub fn later(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
pub fn sooner(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
