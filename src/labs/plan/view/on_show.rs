//! The one decision of which schedule the timeline and every export hold.

use super::picture::Shown;
use crate::labs::plan::policies::description::Description;
use crate::labs::plan::run::front::Solution;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::Schedule;

pub(super) struct OnShow<'a> {
    pub schedule: Schedule,
    pub shown: Shown,
    /// The point that the front marks, which the limits keep while the timeline follows the search.
    pub picked: Option<&'a Solution>,
}

impl<'a> OnShow<'a> {
    pub(super) fn new(state: &'a State, step: &Description, selection: &Selection) -> Self {
        let State { model, front, status, .. } = state;
        let of_point = |solution: &'a Solution, shown| Self {
            schedule: model.schedule_of(solution),
            shown,
            picked: Some(solution),
        };
        let of_step = |schedule: Schedule, picked| {
            let is_pruned = step.search.as_ref().is_some_and(|search| search.is_pruned);
            let shown = Shown::Current { placed: schedule.runs.len(), tasks: model.levels.len(), is_pruned };
            Self { schedule, shown, picked }
        };
        let within_limits = front.best_within(selection);
        let follows_search = !status.is_finished && (selection.follows_search || !selection.has_limits());
        if let Some(selected) = selection.point.and_then(|step| front.found_at(step)) {
            of_point(selected, Shown::Selected)
        } else if let Some(machines) = selection.node.and_then(|number| machines_to(step, number)) {
            let shown = Shown::Node { placed: machines.len(), tasks: model.levels.len() };
            Self { schedule: model.schedule(&machines), shown, picked: None }
        } else if let Some(current) = step.schedule.as_ref().filter(|_| follows_search) {
            of_step(current.clone(), within_limits)
        } else if let Some(solution) = within_limits {
            of_point(solution, Shown::WithinLimits)
        } else if selection.has_limits() {
            Self { schedule: model.schedule(&[]), shown: Shown::NothingFits, picked: None }
        } else if let Some(preferred) = front.preferred(model.settings().preference) {
            of_point(preferred, Shown::Preferred)
        } else {
            of_step(model.schedule(&[]), None)
        }
    }
}

/// The machine of each task down to the node with this number. Above the drawn levels it follows the search.
fn machines_to(step: &Description, number: u32) -> Option<Vec<MachineId>> {
    let tree = &step.search.as_ref()?.tree;
    let runs = step.schedule.iter().flat_map(|schedule| &schedule.runs);
    let above = runs.take(tree.levels_above).map(|run| run.machine);
    Some(above.chain(tree.path_to(number)?.iter().map(|node| MachineId(node.choice.id))).collect())
}
