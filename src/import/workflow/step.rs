//! A task of a workflow, before its edges have names.

use crate::scenario::Task;
use std::collections::BTreeMap;

#[derive(Default)]
pub(in crate::import) struct Step {
    pub task: Task,
    /// The steps that it waits for, by index, with the MB that each sends it.
    pub parents: BTreeMap<usize, f64>,
    /// Files by name, with their bytes.
    pub reads: Vec<(String, f64)>,
    pub writes: Vec<(String, f64)>,
}
