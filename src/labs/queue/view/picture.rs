//! What the page draws of Queue, with every word already written.

use crate::picture::Tag;
use crate::picture::chart::Chart;
use crate::picture::step_table::StepTable;
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuePicture {
    pub clock: String,
    /// Of all tasks that have finished.
    pub metrics: Vec<Metric>,
    pub timeline: Rc<Chart>,
    pub over_time: Rc<Chart>,
    pub by_priority: Rc<Chart>,
    /// The story of the selected task.
    pub selected: Option<String>,
    pub queues: Vec<MachineQueue>,
    /// Says which machines are left out.
    pub queues_note: Option<String>,
    pub table: Rc<StepTable>,
    /// The rule that settled a tie.
    pub tie: Option<String>,
    /// Of the task that the step sent, unrounded.
    pub predicted_finish: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MachineQueue {
    pub machine: Tag,
    pub state: String,
    pub is_current: bool,
    /// Running, waiting and on the way.
    pub groups: Vec<QueueGroup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueGroup {
    pub heading: String,
    pub first: Vec<QueueEntry>,
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueEntry {
    pub task: Tag,
    /// Such as `P3 → P2`.
    pub note: String,
    pub detail: String,
    /// How much of the wait for its next rise in priority is over, from 0 to 1.
    pub ageing: Option<f64>,
    pub has_aged: bool,
    pub is_late: bool,
}
