//! What a partial schedule must at least come to, however it is finished.

use super::floor::Floor;
use super::fluid::{Capacity, Fluid, Poured, sums_from};
use super::prices;
use crate::base::number::equal;
use crate::labs::plan::model::{Level, Model, Tariff};
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::partial::{PartialSchedule, later};
use crate::scenario::MachineId;
use crate::schedule::cost;
use std::rc::Rc;

/// How many of the next tasks are each given the cheapest machine that still has room.
const LOOKAHEAD: usize = 24;

pub struct Bounds {
    /// At the machines' own speeds.
    pub fluid: Fluid,
    /// At speeds that fit the tasks' times better, where those do not follow the machines' own.
    pub priced: Option<Fluid>,
    /// From each level on: the cost with every task on its cheapest machine.
    cheapest: Vec<f64>,
    pub has_billing: bool,
    /// It stands in for the others where a machine's time is not all the room that there is.
    floor: Option<Floor>,
    /// No schedule is faster.
    pub makespan: f64,
}

/// The machines' room by rising rate, for deadlines up to one.
#[derive(Clone)]
pub struct Capacities {
    own: Rc<[Capacity]>,
    priced: Rc<[Capacity]>,
}

impl Bounds {
    pub fn new(model: &Model) -> Self {
        let speeds = model.cluster.machines().map(|machine| model.cluster.machine(machine).speed);
        let fluid = Fluid::new(model, speeds.collect());
        let follows_speeds = |(level, &work): (&Level, &f64)| {
            level
                .seconds
                .iter()
                .zip(&fluid.speeds)
                .all(|(seconds, speed)| seconds.is_finite() && equal(seconds * speed, work))
        };
        let is_even = model.levels.iter().zip(&fluid.works).all(follows_speeds);
        let floor = model.fleet.is_spacious().then(|| Floor::new(model));
        let priced =
            (!is_even && floor.is_none()).then(|| Fluid::new(model, prices::balancing(model, &fluid.speeds)));
        let chain = |level: &Level| {
            let finishes =
                level.seconds.iter().zip(&model.tariffs).map(|(seconds, tariff)| tariff.startup + seconds);
            finishes.fold(f64::INFINITY, f64::min) + level.tail
        };
        let spread = priced.iter().chain([&fluid]).map(Fluid::spread).fold(0.0, f64::max);
        Self {
            makespan: match &floor {
                Some(floor) => floor.makespan,
                None => model.levels.iter().map(chain).fold(spread, f64::max),
            },
            cheapest: sums_from(
                model.levels.iter().map(|level| running_cost(model, level, level.choices[0])),
            ),
            has_billing: model.tariffs.iter().any(Tariff::rounds),
            floor,
            fluid,
            priced,
        }
    }

    /// What a second of each machine is worth to the tasks as a whole.
    pub(crate) fn worths(&self) -> &[f64] {
        &self.priced.as_ref().unwrap_or(&self.fluid).speeds
    }

    pub(crate) fn capacities(&self, model: &Model, deadline: f64) -> Capacities {
        let priced = self.priced.as_ref().map(|fluid| fluid.capacities(model, deadline));
        Capacities { own: self.fluid.capacities(model, deadline), priced: priced.unwrap_or_default() }
    }

    /// No whole schedule within the deadline is cheaper. Infinite if there can be none.
    pub(crate) fn least_cost(&self, model: &Model, deadline: f64) -> f64 {
        if let Some(floor) = &self.floor {
            return floor.least_cost(model, deadline);
        }
        let capacities = self.capacities(model, deadline);
        self.cost(model, &capacities, &PartialSchedule::new(model), 0, deadline, |room| room).0
    }

    /// The least cost at which the tasks from `depth` on can complete the partial schedule by the deadline, and the
    /// fluid's share in that. `usable` may round a machine's room for work down to what those tasks can fill.
    #[inline]
    pub fn cost(
        &self,
        model: &Model,
        capacities: &Capacities,
        partial: &PartialSchedule,
        depth: usize,
        deadline: f64,
        usable: impl Fn(f64) -> f64,
    ) -> (f64, Poured) {
        let poured = self.fluid.pour(model, &capacities.own, partial, depth, deadline, usable);
        let mut added = poured.cost;
        if added.is_finite() && (self.priced.is_some() || model.is_pipeline()) {
            added = later(added, self.one_by_one(model, partial, depth, deadline));
        }
        if let Some(fluid) = self.priced.as_ref().filter(|_| added.is_finite()) {
            added = later(
                added,
                fluid.pour(model, &capacities.priced, partial, depth, deadline, |room| room).cost,
            );
        }
        (partial.point.cost + added, poured)
    }

    /// Each task takes the cheapest machine on which it could be in time, as if the others were not there.
    fn one_by_one(&self, model: &Model, partial: &PartialSchedule, depth: usize, deadline: f64) -> f64 {
        let end = model.levels.len().min(depth + LOOKAHEAD);
        let mut sum = self.cheapest[end];
        for level in &model.levels[depth..end] {
            let ready = partial.ready(level);
            let is_in_time = |machine: &&MachineId| {
                let start = later(partial.loads[machine.index()].free, ready);
                start + level.seconds[machine.index()] + level.tail <= deadline
            };
            let Some(&machine) = level.choices.iter().find(is_in_time) else { return f64::INFINITY };
            sum += running_cost(model, level, machine);
        }
        if self.has_billing {
            let open = partial.loads.iter().zip(&model.tariffs).filter(|(load, _)| load.is_open);
            sum -= open
                .map(|(load, tariff)| tariff.bill(load.busy) - cost(tariff.price, load.busy))
                .sum::<f64>();
        }
        sum
    }

    /// Whether the partial schedule, which holds the tasks before `depth`, may still lead to a new point. The
    /// capacities must be those for no deadline.
    pub(crate) fn may_beat(
        &self,
        model: &Model,
        capacities: &Capacities,
        partial: &PartialSchedule,
        depth: usize,
        front: &Front,
    ) -> bool {
        front.may_gain(partial.point.makespan.max(self.makespan), |deadline| match &self.floor {
            Some(floor) => later(partial.point.cost, floor.least_cost(model, deadline)),
            None => self.cost(model, capacities, partial, depth, deadline, |room| room).0,
        })
    }
}

/// The task's own seconds at the machine's price, with no boot and no rounding.
#[inline]
pub fn running_cost(model: &Model, level: &Level, machine: MachineId) -> f64 {
    cost(model.tariffs[machine.index()].price, level.seconds[machine.index()])
}
