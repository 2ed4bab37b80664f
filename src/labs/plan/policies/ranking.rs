//! List scheduling by a priority that is fixed beforehand, as HEFT, CPOP and LPT do it. A [`Ranking`] gives the
//! priorities; each step takes the ready task with the highest, and finds it a machine.

use crate::base::number::less;
use crate::base::order::Orderable;
use crate::base::wording::Wording;
use crate::labs::plan::model::Model;
use crate::labs::plan::run::list::{Candidate, ListSchedule, Pick};
use crate::labs::plan::run::partial::Placement;
use crate::labs::plan::run::solver::{Method, State};
use crate::picture::step_table::{Cell, Column};
use std::collections::VecDeque;
use std::rc::Rc;

/// The table looks back over this many steps, and so many machines of each.
pub const REMEMBERED_STEPS: usize = 100;
pub const REMEMBERED_MACHINES: usize = 8;

/// Tasks are named by their level.
pub trait Ranking {
    fn priorities(&self) -> &[f64];

    fn pick(&self, schedule: &ListSchedule, task: usize) -> Pick {
        earliest_finish(schedule, task)
    }

    fn pseudocode(&self) -> &'static [(Line, Wording)];

    /// Of its table.
    fn title(&self) -> String;

    /// The table's columns for a task's priority, and a task's cells in them.
    fn columns(&self) -> Vec<Column>;
    fn cells(&self, model: &Model, task: usize) -> Vec<Cell>;

    /// What is known before the first task is placed.
    fn opening(&self, model: &Model) -> (Line, String);

    /// Why the task came next and went where it did.
    fn explain(&self, level: usize, task: &str, machine: &str, finish: &str) -> (Line, String);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Rank,
    FindPath,
    ChooseMachine,
    Repeat,
    Weigh,
    PlaceCritical,
    Place,
}

pub(super) fn earliest_finish(schedule: &ListSchedule, task: usize) -> Pick {
    Pick::lowest(schedule.on_each_machine(task), |candidate| candidate.placement.finish)
}

#[derive(Clone)]
pub struct RankedScheduling {
    pub ranking: Rc<dyn Ranking>,
    pub order: Rc<[usize]>,
    pub schedule: ListSchedule,
    /// For each of the latest steps: the machine that it chose, and then the others on which the task
    /// would have finished first.
    pub weighed: VecDeque<Rc<[Weighed]>>,
}

/// A task on a machine, as things stood at its step.
pub struct Weighed {
    pub placement: Placement,
    /// When its predecessors are done and their data is there.
    pub ready: f64,
    pub fills_gap: bool,
}

impl RankedScheduling {
    pub(super) fn new(ranking: impl Ranking + 'static, schedule: ListSchedule) -> Self {
        let order = schedule.model.by_priority(ranking.priorities()).into();
        Self { ranking: Rc::new(ranking), order, schedule, weighed: VecDeque::new() }
    }

    fn remember(&mut self, Pick { mut candidates, chosen }: Pick) {
        let ListSchedule { model, partial, .. } = &self.schedule;
        let chosen = candidates.remove(chosen);
        candidates.order_by(|a, b| a.placement.finish.total_cmp(&b.placement.finish));
        let weighed = |Candidate { level, placement }| {
            let load = partial.load(model, placement.machine);
            Weighed {
                placement,
                ready: partial.ready_on(model, &model.levels[level], placement.machine),
                fills_gap: !model.fleet.shares_cores && less(placement.start, load.free),
            }
        };
        self.weighed.push_back(
            [chosen].into_iter().chain(candidates).take(REMEMBERED_MACHINES).map(weighed).collect(),
        );
        if self.weighed.len() > REMEMBERED_STEPS {
            self.weighed.pop_front();
        }
    }
}

impl Method for RankedScheduling {
    fn step(&mut self, state: &mut State) {
        let task = self.order[self.schedule.placed.len()];
        let pick = self.ranking.pick(&self.schedule, task);
        let chosen = pick.candidates[pick.chosen];
        self.remember(pick);
        self.schedule.place(&chosen);
        if self.schedule.placed.len() == self.order.len() {
            state.finish_with_list(&self.schedule);
        }
    }

    fn effort(&self, model: &Model) -> usize {
        model.levels.len() + 20 * model.widest
    }

    fn footprint(&self) -> usize {
        self.schedule.footprint() + self.weighed.len() * REMEMBERED_MACHINES * size_of::<Weighed>()
    }
}
