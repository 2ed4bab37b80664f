//! Plan: finish time against cost. `docs/plan.md` describes the model and the search.

mod best;
mod bounds;
pub mod charts;
mod front;
mod front_chart;
mod front_picture;
mod graph;
mod ledger;
mod listing;
mod model;
mod policies;
mod report;
mod shown;
mod solver;
mod staged;
mod symmetry;
mod view;

pub use front::Stage;
pub use front_picture::{FrontPicture, Mark};
pub use shown::ScheduleCharts;

use super::Lab;
use crate::base::units::Units;
use crate::picture::Tag;
use crate::picture::tree::{State, Tree};
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

pub const LAB: Lab = Lab {
    name: "plan",
    title: say!(const "Plan"),
    question: say!(const "How fast can this finish, and at what price?"),
    next_milestone: say!(const "Next schedule"),
    policies: policies::ALL,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanPicture {
    /// Tells the front's points apart.
    pub units: Units,
    pub tree: Tree,
    pub front: FrontPicture,
    pub schedule: ScheduleCharts,
    pub shown: Shown,
    pub decision: Option<Decision>,
    pub counters: Counters,
    /// Shown in place of the tree and the decision, for a policy that has no tree.
    pub work: Option<Work>,
}

impl PlanPicture {
    pub fn has_tasks(&self) -> bool {
        self.decision.is_some() || self.work.is_some()
    }
}

/// What a policy is doing, in words and cells that are ready to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub title: String,
    /// From 0 to 1.
    pub progress: f64,
    pub facts: Vec<(String, String)>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub chosen: Option<usize>,
    pub footnote: String,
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
    /// None, since no point is within the deadline and the budget.
    NothingFits,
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
    /// Eligible machines that are no candidates, because others would do as well.
    pub skipped: usize,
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
    /// No schedule beats it, in any order of the tasks.
    Proven,
    /// No schedule that takes the tasks in the search's order beats it, but another order may.
    ForThisOrder,
    Unfinished,
    /// The search is over, but it used the published pruning.
    Unsound,
    /// The search is over, but the cap on its width kept it from some nodes.
    Capped,
    /// The run is over, and it did not look at every schedule that might be better.
    Heuristic,
}

impl Proof {
    /// What a search has shown once it has dealt with every way to give the tasks machines.
    fn of_exhausting(model: &model::Model) -> Self {
        if model.order_can_matter { Self::ForThisOrder } else { Self::Proven }
    }
}
