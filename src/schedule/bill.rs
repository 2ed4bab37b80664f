//! What a machine is busy with, and what it charges for that.

use crate::base::number::{TOLERANCE, no_more};
use crate::scenario::{Cluster, MachineId, TaskId};

/// The time that it takes to send a task's input to a machine.
pub(crate) fn transfer_seconds(cluster: &Cluster, task: TaskId, machine: MachineId) -> f64 {
    cluster.machine(machine).bandwidth.map_or(0.0, |bandwidth| cluster.task(task).size / bandwidth)
}

/// Busy time, rounded up to whole billing steps. A rounding error in a sum never buys another step.
pub(crate) fn billed_seconds(busy: f64, billing: f64) -> f64 {
    // A step within the tolerance changes nothing, and dividing by it could overflow.
    if billing <= TOLERANCE * busy || billing == 0.0 {
        return busy;
    }
    let steps = (busy / billing).ceil();
    billing * if no_more(busy / billing, steps - 1.0) { steps - 1.0 } else { steps }
}
