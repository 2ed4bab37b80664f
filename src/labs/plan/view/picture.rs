//! What the page shows of Plan.

use super::front::FrontPicture;
use super::schedule::ScheduleCharts;
use crate::base::number::equal;
use crate::base::units::Units;
use crate::base::words::grouped;
use crate::labs::plan::policies::numbers::{Decision, Work};
use crate::labs::plan::run::results::Counters;
use crate::picture::tree::Tree;
use crate::scenario::link::Selection;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanPicture {
    /// Tells the front's points apart.
    pub units: Units,
    pub tree: Tree,
    pub front: FrontPicture,
    pub schedule: ScheduleCharts,
    pub shown: Shown,
    /// For the picked point, or for limits that no point is within.
    pub rental: Option<Rental>,
    pub decision: Option<Decision>,
    pub counters: Counters,
    /// Shown in place of the tree and the decision, for a policy that has no tree.
    pub work: Option<Work>,
}

/// What to rent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rental {
    /// The name of each machine entry in use, and how many of it; in the scenario's order.
    pub machines: Vec<(String, usize)>,
    pub sentence: String,
}

/// Which schedule the timeline shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    /// The one that the latest step worked on.
    Current {
        placed: usize,
        tasks: usize,
        is_pruned: bool,
    },
    /// That of the tree's node that the user has picked.
    Node {
        placed: usize,
        tasks: usize,
    },
    Selected,
    WithinLimits,
    /// None, since no point is within the deadline and the budget.
    NothingFits,
    Preferred,
}

impl PlanPicture {
    pub fn has_tasks(&self) -> bool {
        self.decision.is_some() || self.work.is_some()
    }

    /// The makespan and cost on show, with the same digits as in the step's sentence, or else as on the front.
    pub fn shown_numbers(&self) -> String {
        let picked = self.tree.along(|node| node.is_picked).last();
        if let Some(node) = picked.filter(|_| matches!(self.shown, Shown::Node { .. })) {
            return node.numbers.clone();
        }
        let of_step = self.decision.as_ref().filter(|_| matches!(self.shown, Shown::Current { .. }));
        let units = of_step.map_or(&self.units, |decision| &decision.units);
        units.pair(self.schedule.point.makespan, self.schedule.point.cost)
    }

    /// A sentence for exports, which are read without the page around them.
    pub fn which_schedule(&self, selection: &Selection) -> String {
        let numbers = self.shown_numbers();
        match self.shown {
            Shown::Current { placed: 0, .. } => say!("No schedule is shown, since no task is placed."),
            Shown::NothingFits => say!("No schedule is shown, since no point is within the limits."),
            // A step can be partial, or pruned, only with several tasks.
            Shown::Current { placed, tasks, is_pruned: true } => say!(
                "The schedule shown is the node that this step pruned, with {placed} of {tasks} tasks placed: {numbers}.",
                placed = grouped(placed),
                tasks = grouped(tasks),
                numbers
            ),
            Shown::Current { placed, tasks, .. } if placed < tasks => say!(
                "The schedule shown is this step's, with {placed} of {tasks} tasks placed: {numbers}.",
                placed = grouped(placed),
                tasks = grouped(tasks),
                numbers
            ),
            Shown::Current { .. } => {
                say!("The schedule shown is the one that this step built: {numbers}.", numbers)
            }
            Shown::Node { placed, tasks } => say!(
                "The schedule shown is the selected node of the tree, with {placed} of {tasks} task placed: {numbers}."
                    | "The schedule shown is the selected node of the tree, with {placed} of {tasks} tasks placed: {numbers}.",
                tasks,
                placed = grouped(placed),
                numbers
            ),
            Shown::Selected => {
                say!("The schedule shown is the selected point of the front: {numbers}.", numbers)
            }
            Shown::WithinLimits if selection.deadline.is_some() => {
                say!("The schedule shown is the front's cheapest within the deadline: {numbers}.", numbers)
            }
            Shown::WithinLimits => {
                say!("The schedule shown is the front's fastest within the budget: {numbers}.", numbers)
            }
            Shown::Preferred if self.front.size == 1 => {
                say!("The schedule shown is the only point of the front: {numbers}.", numbers)
            }
            Shown::Preferred => {
                say!(
                    "The schedule shown is the point of the front that the preference picks: {numbers}.",
                    numbers
                )
            }
        }
    }

    /// A deadline typed as a point shows its makespan means that makespan, which may be a little later.
    pub fn deadline_meant(&self, typed: f64) -> f64 {
        let makespans = self.front.marks.iter().map(|mark| mark.point.makespan);
        makespans.filter(|&makespan| equal(self.units.time_as_shown(makespan), typed)).fold(typed, f64::max)
    }

    /// The same for a budget.
    pub fn budget_meant(&self, typed: f64) -> f64 {
        let costs = self.front.marks.iter().map(|mark| mark.point.cost);
        costs.filter(|&cost| equal(self.units.money_as_shown(cost), typed)).fold(typed, f64::max)
    }
}
