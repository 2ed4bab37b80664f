//! What a policy decides, and what one step did.

use super::job::{Done, Job, Place};
use super::profile::Slot;
use crate::scenario::{MachineId, TaskId};
use crate::script::Decision;
use std::rc::Rc;

pub(crate) enum Move {
    Start(Place, MachineId, Reason),
    Reserve(Reserved),
    /// A script ruled out every pair.
    Wait(Rc<Decision>),
}

/// Why a task starts.
#[derive(Clone)]
pub(crate) enum Reason {
    Head,
    /// It is the head, and these make room for it.
    Interrupts(Rc<[TaskId]>),
    Backfills(Backfill),
    Reserved,
    /// Its owner had this dominant share.
    Share(f64),
    Scored(Rc<Decision>),
}

#[derive(Clone, Copy)]
pub(crate) struct Backfill {
    pub head: TaskId,
    /// The head's reservation.
    pub slot: Slot,
    pub excuse: Harmless,
}

/// Why a task that passes the head cannot delay it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Harmless {
    EndsInTime,
    LeavesRoom,
}

#[derive(Clone, Copy)]
pub(crate) struct Reserved {
    pub task: TaskId,
    pub slot: Slot,
    /// The reservation that it had, if it has moved forward.
    pub before: Option<Slot>,
}

#[derive(Clone)]
pub(crate) enum Step {
    Nothing,
    /// `released` of these rows' tasks had been waiting for their predecessors.
    Arrived {
        rows: Rc<[u32]>,
        released: usize,
    },
    Reserved(Reserved),
    Started(Start),
    Waited(Rc<Decision>),
    SliceEnded(SliceEnd),
    /// So many tasks returned to the top level.
    Boosted(usize),
    Finished {
        done: Done,
        machine: MachineId,
        planned_end: f64,
    },
}

#[derive(Clone)]
pub(crate) struct Start {
    /// As it stood in the line.
    pub job: Job,
    pub machine: MachineId,
    pub reason: Reason,
    /// It had stopped there at this very instant, so it goes on in the same run.
    pub resumes: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct SliceEnd {
    /// After the slice.
    pub job: Job,
    pub level_before: usize,
    /// Nobody was waiting.
    pub goes_on: bool,
}
