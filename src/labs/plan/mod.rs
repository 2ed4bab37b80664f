//! Plan: finish time against cost. `docs/plan.md` describes the model and the search.

mod front;
mod front_picture;
mod model;
mod report;
mod staged;

pub use front::Stage;
pub use front_picture::{FrontPicture, Mark};

use super::{Lab, Policy};
use crate::base::units::Units;
use crate::picture::Tag;
use crate::picture::timeline::Timeline;
use crate::picture::tree::{State, Tree};
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

pub const LAB: Lab = Lab {
    name: "plan",
    title: "Plan",
    question: "How fast can this finish, and at what price?",
    next_milestone: "Next schedule",
    policies: &[Policy {
        name: "staged",
        summary: "Greedy, then limited discrepancy search, then ever wider beams.",
        start: staged::start,
    }],
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanPicture {
    /// Tells the front's points apart.
    pub units: Units,
    pub tree: Tree,
    pub front: FrontPicture,
    pub timeline: Timeline,
    pub shown: Shown,
    pub decision: Option<Decision>,
    pub counters: Counters,
}

/// Which schedule the timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    /// The one at the current node.
    Current {
        placed: usize,
        tasks: usize,
        is_pruned: bool,
    },
    Selected,
    WithinLimits,
    /// The search is over and nothing is selected.
    Preferred,
}

/// The choices for one task, in the order of search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub task: Tag,
    /// At most a few dozen, around the chosen one.
    pub candidates: Vec<Candidate>,
    pub total: usize,
    /// The rank of the candidate that the step dealt with; `None` before the first step.
    pub chosen: Option<usize>,
    /// Tells the candidates apart.
    pub units: Units,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub rank: usize,
    pub machine: Tag,
    /// How long the task runs there.
    pub seconds: f64,
    /// The partial schedule with the task there.
    pub point: Point,
    /// 0 for the undominated.
    pub layer: u32,
    pub state: State,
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
    Proven,
    Unfinished,
    /// The search is over, but it used the published pruning.
    Unsound,
}
