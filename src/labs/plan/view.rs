//! What every policy's picture has: the front, and one schedule on the timeline.

use super::front::Solution;
use super::report::Report;
use super::{FrontPicture, PlanPicture, Proof, ScheduleCharts, Shown};
use crate::base::number::equal;
use crate::base::units::Units;
use crate::base::words::{counted, grouped};
use crate::picture::tree::Tree;
use crate::scenario::link::Selection;
use crate::schedule::Schedule;
use std::rc::Rc;

pub const NOTHING_TO_PLAN: &str = "There is nothing to plan until a task can run on a machine.";

/// The schedule that the timeline and every export hold.
pub struct OnShow<'a> {
    pub schedule: Schedule,
    pub shown: Shown,
    /// The point that the front marks, which the limits keep while the timeline follows the search.
    pub picked: Option<&'a Solution>,
}

impl<'a> Report<'a> {
    /// `current` is the schedule that the latest step worked on, and whether it was pruned.
    pub fn on_show(&self, selection: &Selection, current: Option<(Schedule, bool)>) -> OnShow<'a> {
        let of_point = |solution: &'a Solution, shown| OnShow {
            schedule: self.model.schedule(&solution.machines),
            shown,
            picked: Some(solution),
        };
        let of_step = |(schedule, is_pruned): (Schedule, bool), picked| {
            let shown =
                Shown::Current { placed: schedule.runs.len(), tasks: self.model.levels.len(), is_pruned };
            OnShow { schedule, shown, picked }
        };
        let selected = selection.point.and_then(|step| self.front.found_at(step));
        let within = self.front.best_within(selection);
        let follows_search = selection.follows_search || !selection.has_limits();
        let current = current.filter(|_| follows_search && self.proof == Proof::Unfinished);
        let preferred = self.front.preferred(self.model.cluster.scenario().plan.preference);
        if let Some(solution) = selected {
            of_point(solution, Shown::Selected)
        } else if let Some(current) = current {
            of_step(current, within)
        } else if let Some(solution) = within {
            of_point(solution, Shown::WithinLimits)
        } else if selection.has_limits() {
            OnShow { schedule: self.model.schedule(&[]), shown: Shown::NothingFits, picked: None }
        } else if let Some(solution) = preferred {
            of_point(solution, Shown::Preferred)
        } else {
            of_step((self.model.schedule(&[]), false), None)
        }
    }

    pub fn view(&self, selection: &Selection, on_show: &OnShow) -> PlanPicture {
        let picked = on_show.picked.map(|solution| solution.step);
        let bound = self.gap.as_ref().map(|gap| gap.bound.clone()).unwrap_or_default();
        let front = FrontPicture { bound, ..FrontPicture::new(self.front, self.proof, selection, picked) };
        let mut schedule = ScheduleCharts::new(self.model, &on_show.schedule, selection);
        if on_show.shown == Shown::NothingFits {
            Rc::make_mut(&mut schedule.timeline).notes = vec!["No point is within the limits.".into()];
        }
        PlanPicture {
            units: Units::telling_apart(
                &self.model.cluster.scenario().currency,
                front.marks.iter().map(|mark| mark.point.pair()),
            ),
            tree: Tree::default(),
            front,
            schedule,
            shown: on_show.shown,
            decision: None,
            counters: self.counters,
            work: None,
        }
    }
}

impl PlanPicture {
    /// The makespan and cost on show, with the same digits as in the step's sentence, or else as on the front.
    pub fn shown_numbers(&self) -> String {
        let of_step = self.decision.as_ref().filter(|_| matches!(self.shown, Shown::Current { .. }));
        let units = of_step.map_or(&self.units, |decision| &decision.units);
        units.pair(self.schedule.point.makespan, self.schedule.point.cost)
    }

    /// A sentence for exports, which are read without the page around them.
    pub fn which_schedule(&self, selection: &Selection) -> String {
        let numbers = self.shown_numbers();
        match self.shown {
            Shown::Current { placed: 0, .. } => "No schedule is shown, since no task is placed.".into(),
            Shown::NothingFits => "No schedule is shown, since no point is within the limits.".into(),
            Shown::Current { placed, tasks, is_pruned: true } => format!(
                "The schedule shown is the node that this step pruned, with {} of {} placed: {numbers}.",
                grouped(placed),
                counted(tasks, "task")
            ),
            Shown::Current { placed, tasks, .. } if placed < tasks => format!(
                "The schedule shown is this step's, with {} of {} placed: {numbers}.",
                grouped(placed),
                counted(tasks, "task")
            ),
            Shown::Current { .. } => {
                format!("The schedule shown is the one that this step built: {numbers}.")
            }
            Shown::Selected => format!("The schedule shown is the selected point of the front: {numbers}."),
            Shown::WithinLimits if selection.deadline.is_some() => {
                format!("The schedule shown is the front's cheapest within the deadline: {numbers}.")
            }
            Shown::WithinLimits => {
                format!("The schedule shown is the front's fastest within the budget: {numbers}.")
            }
            Shown::Preferred if self.front.size == 1 => {
                format!("The schedule shown is the only point of the front: {numbers}.")
            }
            Shown::Preferred => {
                format!("The schedule shown is the point of the front that the preference picks: {numbers}.")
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
