//! One task, as a level of the search tree.

use crate::scenario::{MachineId, TaskId};
use std::ops::Range;
use std::rc::Rc;

/// Level k of the search tree assigns one task.
#[derive(Clone)]
pub struct Level {
    pub task: TaskId,
    /// By kind of machine: how long the task keeps it busy, transfer included. Infinite where it is not eligible.
    pub seconds: Rc<[f64]>,
    /// The eligible kinds, by the rising cost of its share of those seconds; never empty.
    pub choices: Rc<[MachineId]>,
    /// The gates that it waits for, and the two that wait for it. `graph.rs` explains gates.
    pub waits: Rc<[u32]>,
    pub gates: [u32; 2],
    /// The least time from its finish to the finish of all that waits for it.
    pub tail: f64,
    /// The MB that it takes from each task of a range of ids.
    pub inputs: Rc<[(Range<u32>, f64)]>,
    /// What it takes of a shared machine; see the fleet's `rooms`.
    pub demand: Rc<[f64]>,
}

impl Level {
    pub(crate) fn shortest(&self) -> f64 {
        self.seconds.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn mean(&self) -> f64 {
        self.seconds.iter().filter(|seconds| seconds.is_finite()).sum::<f64>() / self.choices.len() as f64
    }

    pub fn admits(&self, machine: MachineId) -> bool {
        self.seconds_on(machine).is_finite()
    }

    #[inline]
    pub fn seconds_on(&self, machine: MachineId) -> f64 {
        self.seconds[machine.among(self.seconds.len())]
    }

    /// The ids of the tasks that send it data, each with the MB.
    pub fn senders(&self) -> impl Iterator<Item = (usize, f64)> {
        self.inputs.iter().flat_map(|(ids, size)| ids.clone().map(|id| (id as usize, *size)))
    }

    /// Whether it waits for that task directly.
    #[inline]
    pub fn awaits(&self, other: &Self) -> bool {
        self.waits.iter().any(|gate| other.gates.contains(gate))
    }
}
