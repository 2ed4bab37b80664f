//! Turns an order of the tasks, and their machines, into starts.

use super::postpone::Postponer;
use crate::base::number::{equal, less};
use crate::labs::plan::model::{Level, Model};
use crate::labs::plan::run::front::Solution;
use crate::labs::plan::run::partial::{PartialSchedule, Placement, later};
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::scenario::MachineId;
use crate::schedule::Point;

/// Looking for gaps takes time that grows with the square of the tasks.
const MOST_TASKS_FOR_GAPS: usize = 10_000;
/// Up to this many tasks, trying orders is quicker than looking for gaps.
const FEW_FOR_ORDERS: usize = 24;
/// Of looking at a task on a machine, where that needs more than the machine's load.
const BOOKING_EFFORT: usize = 8;

/// In place of a machine: whichever of the pool finishes the task first.
pub(super) const ANY: MachineId = MachineId(u32::MAX);

#[derive(Clone, Default, PartialEq)]
pub(super) struct Draft {
    /// Levels, each after those that it waits for.
    pub order: Vec<usize>,
    /// By level.
    pub machines: Vec<MachineId>,
}

impl Draft {
    pub(super) fn of(model: &Model, solution: &Solution) -> Self {
        Self { order: model.order_of(solution), machines: solution.machines.to_vec() }
    }

    pub(super) fn open(model: &Model) -> Self {
        Self { order: (0..model.levels.len()).collect(), machines: vec![ANY; model.levels.len()] }
    }
}

pub(super) fn may_fill_gaps(model: &Model) -> bool {
    model.order_can_matter && model.levels.len() <= MOST_TASKS_FOR_GAPS
}

#[derive(Clone)]
pub(super) struct Builder {
    partial: PartialSchedule,
    /// By level, of the latest schedule.
    pub starts: Vec<f64>,
    /// Spent since it was last taken.
    pub effort: usize,
    effort_per_look: usize,
    postponer: Postponer,
    /// Only kept to save allocations.
    keyed: Vec<(f64, usize)>,
}

impl Builder {
    pub(super) fn new(model: &Model) -> Self {
        let fills = may_fill_gaps(model) && (model.fleet.shares_cores || model.levels.len() > FEW_FOR_ORDERS);
        Self {
            partial: if fills { PartialSchedule::filling_gaps(model) } else { PartialSchedule::new(model) },
            starts: vec![0.0; model.levels.len()],
            effort: 0,
            effort_per_look: if fills || !model.fleet.is_simple() { BOOKING_EFFORT } else { 1 },
            postponer: Postponer::default(),
            keyed: Vec::new(),
        }
    }

    /// Starts each task as early as it can, and settles each machine that is [`ANY`].
    pub(super) fn build(&mut self, model: &Model, draft: &mut Draft, pool: &[MachineId]) -> Point {
        self.partial.clear(model);
        for &index in &draft.order {
            let level = &model.levels[index];
            let placement = match draft.machines[index] {
                ANY => self.earliest_among(model, level, pool),
                machine => self.partial.consider(model, level, machine, self.partial.ready(level)),
            };
            self.partial.place(level, &placement);
            draft.machines[index] = placement.machine;
            self.starts[index] = placement.start;
        }
        self.effort += 2 * self.effort_per_look * draft.order.len();
        self.partial.point
    }

    /// A tie goes to the cheaper. A task that may use none of the pool takes its cheapest kind.
    fn earliest_among(&mut self, model: &Model, level: &Level, pool: &[MachineId]) -> Placement {
        let ready = self.partial.ready(level);
        let on = |&machine: &MachineId| self.partial.consider(model, level, machine, ready);
        let better = |best: Placement, next: Placement| {
            let is_cheaper = || equal(next.finish, best.finish) && less(next.point.cost, best.point.cost);
            if less(next.finish, best.finish) || is_cheaper() { next } else { best }
        };
        self.effort += self.effort_per_look * pool.len();
        let earliest = pool.iter().filter(|&&machine| level.admits(machine)).map(on).reduce(better);
        earliest.unwrap_or_else(|| on(&level.choices[0]))
    }

    /// Takes the tasks in the order of the wanted starts, which may hold rounding errors. If `waits`, no task
    /// starts before it is wanted.
    pub(super) fn follow(
        &mut self,
        model: &Model,
        machines: &[MachineId],
        wanted: &[f64],
        waits: bool,
    ) -> Point {
        // A task that lasts no time must go before a longer one that starts with it.
        let weight = if model.fleet.shares_cores { 0.0 } else { 0.5 };
        let mut gates = vec![0.0; model.gate_count];
        self.keyed.clear();
        for (index, level) in model.levels.iter().enumerate() {
            let own = wanted[index] + weight * level.seconds_on(machines[index]);
            let key = level.waits.iter().fold(own, |key, &gate| later(key, gates[gate as usize]));
            for gate in level.gates.into_iter().filter(|_| model.is_pipeline()) {
                gates[gate as usize] = later(gates[gate as usize], key);
            }
            self.keyed.push((key, index));
        }
        self.keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.partial.clear(model);
        for &(_, index) in &self.keyed {
            let level = &model.levels[index];
            let ready = self.partial.ready_on(model, level, machines[index]);
            let not_before = if waits && less(ready, wanted[index]) { wanted[index] } else { ready };
            let placement = self.partial.consider(model, level, machines[index], not_before);
            self.partial.place(level, &placement);
            self.starts[index] = placement.start;
        }
        self.effort += 4 * self.effort_per_look * machines.len();
        self.partial.point
    }

    /// Offers the schedule that has these `starts`, and the same with its tasks put off if that is cheaper.
    /// Returns the cheaper one's point.
    pub(super) fn offer(
        &mut self,
        state: &mut State,
        point: Point,
        machines: &[MachineId],
        stage: Stage,
    ) -> Point {
        let model = state.model.clone();
        let is_new = state.front.covering(point).is_none();
        state.offer_timed(point, machines, model.order_can_matter.then_some(&self.starts), stage);
        if !model.waiting_can_pay() || !(model.fleet.is_rented || is_new) {
            return point;
        }
        let Some(cost) = self.postponer.postpone(&model, machines, &self.starts, point) else { return point };
        self.effort += 2 * BOOKING_EFFORT * machines.len();
        let hoped = Point { cost, ..point };
        if model.fleet.is_rented && state.front.covering(hoped).is_some() {
            return hoped;
        }
        let wanted = std::mem::take(&mut self.postponer.starts);
        let postponed = self.follow(&model, machines, &wanted, true);
        self.postponer.starts = wanted;
        state.offer_timed(postponed, machines, Some(&self.starts), stage);
        if postponed.cost < point.cost { postponed } else { point }
    }

    pub(super) fn footprint(&self) -> usize {
        self.partial.footprint() + 64 * self.starts.len()
    }
}
