//! What the page draws of Admit, with every word already written.

use crate::picture::chart::Chart;
use crate::picture::step_table::StepTable;
use crate::picture::tree::Tree;
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdmitPicture {
    /// Whether any job can run at all.
    pub has_jobs: bool,
    pub is_finished: bool,
    pub mode: String,
    pub has_two_queues: bool,
    pub queues: Rc<Chart>,
    pub pool: Rc<Chart>,
    pub power: Rc<Chart>,
    pub timeline: Rc<Chart>,
    pub round: Rc<StepTable>,
    /// That the round ran out of budget.
    pub warning: Option<String>,
    /// The selection that opens the round's search at its result, if it has a tree.
    pub tree_end: Option<u64>,
    /// Only while the selection has a `point`, which counts its nodes.
    pub tree: Option<SearchTree>,
    pub metrics: Vec<Metric>,
    pub now: f64,
    /// The step at which this instant began.
    pub first_step: u64,
    /// The rows of machines that could be taken down now, each with the name of the copy that would go.
    pub machines_up: Vec<(usize, String)>,
    /// Seconds for an outage that is long enough to be seen.
    pub typical_seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchTree {
    pub tree: Tree,
    /// From 1. One past the last node shows the result.
    pub node: u64,
    pub position: String,
    pub sentence: String,
}
