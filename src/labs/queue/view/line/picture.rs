//! What the page draws of a run with one shared line, with every word already written.

use crate::labs::queue::view::picture::QueueGroup;
use crate::picture::chart::Chart;
use crate::picture::step_table::StepTable;
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinePicture {
    pub clock: String,
    /// Those that say something of this scenario.
    pub metrics: Vec<Metric>,
    pub timeline: Rc<Chart>,
    /// Each task's arrival, burst, finish, turnaround, waiting and response, and their means.
    pub results: Rc<StepTable>,
    /// Those that run, and then the line in order, or each of its levels.
    pub groups: Vec<QueueGroup>,
    /// What orders the line, or that the run is over.
    pub line_note: String,
    /// The story of the selected task.
    pub selected: Option<String>,
    pub table: Rc<StepTable>,
    /// Under `drf`.
    pub shares: Option<Rc<Chart>>,
    /// Utilisation, the length of the line, and the spread of slowdown.
    pub trends: Vec<Rc<Chart>>,
    /// The tasks have recorded waits, or are too many to follow one by one.
    pub is_log: bool,
}
