//! What the page shows of one step.

use crate::picture::Tag;
use crate::picture::chart::Chart;
use crate::picture::step_table::StepTable;
use crate::scenario::settings::place::WhatIf;
use crate::schedule::Metric;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacePicture {
    pub metrics: Vec<Metric>,
    pub map: Rc<Chart>,
    /// The labels that the map can be grouped by, which `Selection::group` counts.
    pub group_keys: Vec<String>,
    pub group: Option<u32>,
    pub pods_per_node: Rc<Chart>,
    /// The second policy in that chart, as an index into the lab's list.
    pub rival: u32,
    pub timeline: Rc<Chart>,
    /// Without any work, arrival, outage or load, the timeline has little to say.
    pub has_time: bool,
    /// Only where a workload follows a load.
    pub load: Option<Rc<Chart>>,
    /// Pods to choose from: the first few that are pending, and the first of each entry.
    pub pods: Vec<Tag>,
    pub pod_count: u32,
    /// For the selected pod, or else the one that matters most to this step.
    pub explanation: Option<Explanation>,
    /// Only for a cluster that was imported.
    pub standing: Option<Standing>,
    /// The run has no pod left to try.
    pub is_at_rest: bool,
    pub question: Option<WhatIf>,
    /// From the step at which a question is put.
    pub answer: Option<Answer>,
}

/// The cluster as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub summary: String,
    pub namespaces: Rc<StepTable>,
}

/// What a question has come to so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// `None` before its last step.
    pub sentence: Option<String>,
    /// Why no more copies fit.
    pub limit: Option<String>,
    pub figures: Rc<StepTable>,
    /// The pods or nodes that the answer is about.
    pub details: Option<Rc<StepTable>>,
    /// The map as it was when the question was put.
    pub before: Rc<Chart>,
}

/// What became of one pod, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub pod: Tag,
    /// Where it went and why, or why it is pending.
    pub outcome: String,
    pub is_pending: bool,
    /// The one rule that would place it if it were a preference, by its index in the entry.
    pub relaxable: Option<usize>,
    /// Why the selected node was chosen, or was not.
    pub verdict: Option<String>,
    /// The nodes against its rules: the best first, and then those that are ruled out.
    pub table: Rc<StepTable>,
}
