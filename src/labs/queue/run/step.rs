//! What one step did.

use super::offers::Offer;
use crate::labs::queue::model::QueuedTask;
use crate::scenario::{MachineId, TaskId};

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Nothing,
    /// `released` of the batch had been waiting for their predecessors.
    Arrived {
        released: usize,
    },
    Dispatched(Offer),
    Started(Start),
    Finished(MachineId, TaskId),
}

#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub machine: MachineId,
    pub queued: QueuedTask,
    /// Where it stood in the queue.
    pub place: usize,
}

impl Start {
    pub(crate) fn is_backfill(&self) -> bool {
        self.place > 0
    }
}
