//! What the page draws, as plain data of a bounded size, and the geometry that needs no browser.

pub mod axis;
pub mod chart;
pub mod front;
pub mod graph;
pub mod label;
pub mod qr;
pub mod step_table;
pub mod tree;
pub mod tree_layout;

use crate::scenario::{Cluster, MachineId, TaskId};
use serde::{Deserialize, Serialize};

/// A machine or a task, as the views name it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub id: u32,
    /// Its row in the editor, which also gives a task its colour.
    pub row: usize,
    pub name: String,
}

impl Tag {
    pub fn machine(cluster: &Cluster, machine: MachineId) -> Self {
        Self { id: machine.0, row: cluster.machine_row(machine), name: cluster.machine_name(machine) }
    }

    pub fn task(cluster: &Cluster, task: TaskId) -> Self {
        Self { id: task.0, row: cluster.task_row(task), name: cluster.task_name(task) }
    }
}
