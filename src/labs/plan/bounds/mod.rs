//! Lower bounds: what a partial schedule must at least come to, however it is finished.

mod fluid;
mod prices;

pub use fluid::{Fluid, Poured, Tap};

use super::front::Front;
use super::ledger::{Ledger, later};
use super::model::{Level, Model};
use crate::base::number::{TOLERANCE, equal, less};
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
    pub cheapest: Vec<f64>,
    pub has_billing: bool,
    /// No schedule is faster.
    pub makespan: f64,
}

/// The bounds, made ready for deadlines up to one.
#[derive(Clone)]
pub struct Taps {
    own: Rc<[Tap]>,
    priced: Rc<[Tap]>,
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
        let priced = (!is_even).then(|| Fluid::new(model, prices::balancing(model, &fluid.speeds)));
        let chain = |level: &Level| {
            let finishes =
                level.seconds.iter().zip(&model.tariffs).map(|(seconds, tariff)| tariff.startup + seconds);
            finishes.fold(f64::INFINITY, f64::min) + level.tail
        };
        let spread = priced.iter().chain([&fluid]).map(Fluid::spread);
        Self {
            makespan: model.levels.iter().map(chain).chain(spread).fold(0.0, f64::max),
            cheapest: sums_from(
                model.levels.iter().map(|level| running_cost(model, level, level.choices[0])),
            ),
            has_billing: model.tariffs.iter().any(|tariff| tariff.billing > 0.0),
            fluid,
            priced,
        }
    }

    /// What a second of each machine is worth to the tasks as a whole.
    pub fn worths(&self) -> &[f64] {
        &self.priced.as_ref().unwrap_or(&self.fluid).speeds
    }

    pub fn taps(&self, model: &Model, deadline: f64) -> Taps {
        let priced = self.priced.as_ref().map(|fluid| fluid.taps(model, deadline));
        Taps { own: self.fluid.taps(model, deadline), priced: priced.unwrap_or_default() }
    }

    /// No whole schedule within the deadline is cheaper. Infinite if there can be none.
    pub fn least_cost(&self, model: &Model, deadline: f64) -> f64 {
        let taps = self.taps(model, deadline);
        self.cost(model, &taps, &Ledger::new(model), 0, deadline, |room| room).0
    }

    /// The least cost at which the tasks from `depth` on can complete the ledger by the deadline, and the
    /// fluid's share in that. `usable` may round a machine's room for work down to what those tasks can fill.
    #[inline]
    pub fn cost(
        &self,
        model: &Model,
        taps: &Taps,
        ledger: &Ledger,
        depth: usize,
        deadline: f64,
        usable: impl Fn(f64) -> f64,
    ) -> (f64, Poured) {
        let poured = self.fluid.pour(model, &taps.own, ledger, depth, deadline, usable);
        let mut added = poured.cost;
        if added.is_finite() && (self.priced.is_some() || model.is_pipeline()) {
            added = later(added, self.one_by_one(model, ledger, depth, deadline));
        }
        if let Some(fluid) = self.priced.as_ref().filter(|_| added.is_finite()) {
            added = later(added, fluid.pour(model, &taps.priced, ledger, depth, deadline, |room| room).cost);
        }
        (ledger.point.cost + added, poured)
    }

    /// Each task takes the cheapest machine on which it could be in time, as if the others were not there.
    fn one_by_one(&self, model: &Model, ledger: &Ledger, depth: usize, deadline: f64) -> f64 {
        let end = model.levels.len().min(depth + LOOKAHEAD);
        let mut sum = self.cheapest[end];
        for level in &model.levels[depth..end] {
            let ready = ledger.ready(level);
            let is_in_time = |machine: &&MachineId| {
                let start = later(ledger.loads[machine.index()].free, ready);
                start + level.seconds[machine.index()] + level.tail <= deadline
            };
            let Some(&machine) = level.choices.iter().find(is_in_time) else { return f64::INFINITY };
            sum += running_cost(model, level, machine);
        }
        if self.has_billing {
            let open = ledger.loads.iter().zip(&model.tariffs).filter(|(load, _)| load.is_open);
            sum -= open
                .map(|(load, tariff)| tariff.bill(load.busy) - cost(tariff.price, load.busy))
                .sum::<f64>();
        }
        sum
    }

    /// Whether the ledger, which holds the tasks before `depth`, may still lead to a new point. That would lie
    /// under some corner of the front's staircase. The taps must be those for no deadline.
    pub fn may_beat(&self, model: &Model, taps: &Taps, ledger: &Ledger, depth: usize, front: &Front) -> bool {
        let (solutions, soonest) = (front.solutions(), ledger.point.makespan.max(self.makespan));
        let mut corner = solutions.len();
        loop {
            let makespan = solutions.get(corner).map(|solution| solution.point.makespan);
            if makespan.is_some_and(|makespan| !less(soonest, makespan)) {
                return false;
            }
            let deadline = makespan.map_or(f64::INFINITY, just_under);
            let (least, _) = self.cost(model, taps, ledger, depth, deadline, |room| room);
            if least.is_infinite() {
                return false;
            }
            // An earlier deadline costs no less, so only corners dearer than this are left to try.
            let dearer = solutions.partition_point(|solution| less(least, solution.point.cost));
            if dearer >= corner {
                return true;
            }
            corner = dearer;
        }
    }
}

/// The largest number that counts as less.
pub fn just_under(value: f64) -> f64 {
    value * (1.0 - TOLERANCE)
}

/// The task's own seconds at the machine's price, with no boot and no rounding.
#[inline]
pub fn running_cost(model: &Model, level: &Level, machine: MachineId) -> f64 {
    cost(model.tariffs[machine.index()].price, level.seconds[machine.index()])
}

/// The sum from each index on, and a last 0.
fn sums_from(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sums: Vec<f64> = values.chain([0.0]).collect();
    (1..sums.len()).rev().for_each(|index| sums[index - 1] += sums[index]);
    sums
}
