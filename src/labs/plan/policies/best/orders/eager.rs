//! Tries every order of the tasks on their machines, with each task as early as it can start.

use super::allotment::{Allotment, Facts};
use crate::labs::plan::model::Model;
use crate::labs::plan::run::partial::{PartialSchedule, Placement, Undo, later};
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::schedule::Point;

/// Of looking at a task on its machine.
pub(super) const EFFORT: usize = 12;

#[derive(Clone)]
pub(super) struct EagerOrders {
    partial: PartialSchedule,
    /// The tasks placed so far, each with its place in time.
    path: Vec<(Turn, Undo)>,
    /// The task to try next after them.
    next: usize,
    starts: Vec<f64>,
    is_placed: Vec<bool>,
}

/// Start, finish and level. Many orders give one schedule, and only the one in which these rise is tried.
type Turn = (f64, f64, usize);

impl EagerOrders {
    pub(super) fn new(model: &Model) -> Self {
        let tasks = model.levels.len();
        Self {
            partial: PartialSchedule::new(model),
            path: Vec::new(),
            next: 0,
            starts: vec![0.0; tasks],
            is_placed: vec![false; tasks],
        }
    }

    /// Tries one task, or takes one back. Returns whether there is more to do.
    pub(super) fn step(&mut self, facts: &Facts, allotment: &Allotment, state: &mut State) -> bool {
        let model = state.model.clone();
        let is_ready = |&task: &usize| {
            !self.is_placed[task] && facts.awaited[task].iter().all(|&(earlier, _)| self.is_placed[earlier])
        };
        let Some(task) = (self.next..model.levels.len()).find(is_ready) else {
            let Some(((.., task), undo)) = self.path.pop() else { return false };
            self.partial.undo(&model.levels[task], &undo);
            (self.is_placed[task], self.next) = (false, task + 1);
            return true;
        };
        self.next = task + 1;
        let level = &model.levels[task];
        let placement =
            self.partial.consider(&model, level, allotment.machines[task], self.partial.ready(level));
        let turn = (placement.start, placement.finish, task);
        let is_in_turn = self.path.last().is_none_or(|&(last, _)| last < turn);
        if is_in_turn && state.front.covering(self.least(allotment, task, &placement)).is_none() {
            self.path.push((turn, self.partial.place(level, &placement)));
            (self.starts[task], self.is_placed[task], self.next) = (placement.start, true, 0);
            if self.path.len() == model.levels.len() {
                state.offer_timed(placement.point, &allotment.machines, Some(&self.starts), Stage::Proof);
            }
        }
        true
    }

    /// No task that is left starts before this one.
    fn least(&self, allotment: &Allotment, task: usize, placement: &Placement) -> Point {
        let left = (0..self.starts.len()).filter(|&other| other == task || !self.is_placed[other]);
        let longest = left.map(|other| allotment.seconds[other] + allotment.tails[other]).fold(0.0, later);
        Point {
            makespan: later(later(placement.point.makespan, allotment.soonest), placement.start + longest),
            cost: later(placement.point.cost, allotment.bills),
        }
    }
}
