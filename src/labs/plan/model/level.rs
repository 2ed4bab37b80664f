//! One task, as a level of the search tree.

use crate::scenario::{MachineId, TaskId};
use std::rc::Rc;

/// Level k of the search tree assigns one task.
#[derive(Clone)]
pub struct Level {
    pub task: TaskId,
    /// By machine: how long the task keeps it busy, transfer included. Infinite where it is not eligible.
    pub seconds: Rc<[f64]>,
    /// The eligible machines, by the rising cost of those seconds; never empty.
    pub choices: Rc<[MachineId]>,
    /// The gates that it waits for, and the two that wait for it. `graph.rs` explains gates.
    pub waits: Rc<[u32]>,
    pub gates: [u32; 2],
    /// The least time from its finish to the finish of all that waits for it.
    pub tail: f64,
}

impl Level {
    pub(crate) fn shortest(&self) -> f64 {
        self.seconds.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub(super) fn mean(&self) -> f64 {
        self.seconds.iter().filter(|seconds| seconds.is_finite()).sum::<f64>() / self.choices.len() as f64
    }

    pub fn admits(&self, machine: MachineId) -> bool {
        self.seconds[machine.index()].is_finite()
    }
}
