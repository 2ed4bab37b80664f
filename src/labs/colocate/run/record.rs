//! What a run leaves behind: everything that has happened so far.

use crate::labs::colocate::model::Kind;
use crate::labs::journal::Journal;
use crate::scenario::{MachineId, TaskId};
use crate::schedule::Run;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slot {
    pub host: MachineId,
    pub index: usize,
}

/// A time in which a task keeps its host, its kind and its rate.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    pub task: TaskId,
    pub slot: Slot,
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
pub(crate) struct Migration {
    pub task: TaskId,
    pub from: Slot,
    pub to: Slot,
    pub start: f64,
    pub is_trade: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Done {
    pub task: TaskId,
    pub waited: f64,
    /// From its start to its finish, pauses included.
    pub took: f64,
    /// What the same work takes alone on the same hosts.
    pub alone: f64,
}

impl Done {
    pub(crate) fn slowdown(&self) -> f64 {
        if self.alone > 0.0 { self.took / self.alone } else { 1.0 }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Record {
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
    pub(super) fn footprint(&self) -> usize {
        self.stretches.footprint()
            + self.runs.footprint()
            + self.migrations.footprint()
            + self.done.footprint()
    }
}
