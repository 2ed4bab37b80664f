//! What a run reports beside its front.

use serde::{Deserialize, Serialize};

/// What found a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Greedy,
    Lds,
    Beam(usize),
    /// The three ways in which `best` finds a point.
    Packing,
    Polishing,
    Proof,
    Baseline,
}

impl Stage {
    /// Stages count from 0, so a beam's number is its width.
    pub fn numbered(number: usize) -> Self {
        match number {
            0 => Self::Greedy,
            1 => Self::Lds,
            width => Self::Beam(width),
        }
    }

    pub(crate) fn is_in_tree(self) -> bool {
        matches!(self, Self::Greedy | Self::Lds | Self::Beam(_))
    }

    pub fn width(self) -> usize {
        if let Self::Beam(width) = self { width } else { 1 }
    }
}

/// These are the `stats` of the JSON output; `docs/plan.md` defines each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counters {
    pub steps: u64,
    pub visited: u64,
    pub schedules: u64,
    pub prunable: u64,
    pub pruned: u64,
    pub removed_share: f64,
    pub final_width: usize,
    pub last_point_width: usize,
    pub front_size: usize,
}

/// How far a front can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    /// No schedule beats it, in any order of the tasks.
    Proven,
    /// No schedule that takes the tasks in the search's order beats it, but another order may.
    ForThisOrder,
    /// No schedule beats a point, and the points cover every order of the tasks. But between some of them, a task
    /// that starts a little later saves a little more, which no list of points can cover.
    Sliding,
    Unfinished,
    /// The search is over, but it used the published pruning.
    Unsound,
    /// The search is over, but the cap on its width kept it from some nodes.
    Capped,
    /// The run is over, and it did not look at every schedule that might be better.
    Heuristic,
}

impl Proof {
    pub fn is_complete(self) -> bool {
        matches!(self, Self::Proven | Self::Sliding)
    }
}
