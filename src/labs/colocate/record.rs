//! What a run leaves behind: its latest step, and everything that has happened so far.

use super::matrix::Kind;
use super::migration::Review;
use super::policies::Pick;
use crate::labs::journal::Journal;
use crate::scenario::{MachineId, TaskId};
use crate::schedule::Run;
use std::rc::Rc;

#[derive(Clone)]
pub enum Step {
    Begin,
    Start(TaskId, Pick),
    /// With how many others begin to wait for the same reason.
    Wait(TaskId, usize),
    NewPhase(MachineId, TaskId),
    Detect(MachineId, TaskId, Detection),
    /// A reported conflict: a migration, or the refusal of one.
    Review(Rc<Review>),
    Resume(MachineId, TaskId),
    Finish {
        done: Done,
        host: MachineId,
        released: usize,
        is_remembered: bool,
    },
    /// The monitor has worked long and found nothing. It keeps every step short.
    Quiet,
}

/// A change of the monitor's verdict.
#[derive(Clone, Copy)]
pub struct Detection {
    pub from: Kind,
    pub to: Kind,
    /// The seconds since the true change, if this is the first report of one.
    pub lag: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Seat {
    pub host: MachineId,
    pub slot: usize,
}

/// A time in which a task keeps its host, its kind and its rate.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub task: TaskId,
    pub seat: Seat,
    pub start: f64,
    pub finish: f64,
    pub kind: Kind,
    /// The share of its speed alone; 0 while a migration pauses it.
    pub rate: f64,
    pub is_alone: bool,
    pub is_in_conflict: bool,
    /// How many samples the monitor took, a period apart, and when it took the first.
    pub samples: u32,
    pub first_sample: f64,
}

#[derive(Clone, Copy)]
pub struct Migration {
    pub task: TaskId,
    pub from: Seat,
    pub to: Seat,
    pub start: f64,
    pub is_trade: bool,
}

#[derive(Clone, Copy)]
pub struct Done {
    pub task: TaskId,
    pub waited: f64,
    /// From its start to its finish, pauses included.
    pub took: f64,
    /// What the same work takes alone on the same hosts.
    pub alone: f64,
}

impl Done {
    pub fn slowdown(&self) -> f64 {
        if self.alone > 0.0 { self.took / self.alone } else { 1.0 }
    }
}

#[derive(Clone, Default)]
pub struct Record {
    pub stretches: Journal<Stretch>,
    pub runs: Journal<Run>,
    pub migrations: Journal<Migration>,
    pub done: Journal<Done>,
    pub last_finish: f64,
    pub total_lag: f64,
    pub changes_detected: u64,
    pub false_alarms: u64,
}

impl Record {
    pub fn footprint(&self) -> usize {
        self.stretches.footprint()
            + self.runs.footprint()
            + self.migrations.footprint()
            + self.done.footprint()
    }
}
