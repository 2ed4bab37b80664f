//! Bounds that also hold for shared cores and for any number of machines. A task is charged only for its share
//! of a machine's cores, and may be cut anywhere.

use crate::base::order::Orderable;
use crate::labs::plan::model::{Level, Model};
use crate::labs::plan::run::partial::{later, sooner};
use crate::scenario::MachineId;
use crate::schedule::cost;

/// So small a share of the work is a rounding error, and must not open a dearer machine.
const ROUNDING_ERROR: f64 = 1e-11;

pub struct Floor {
    /// By level: it cannot start sooner.
    pub heads: Vec<f64>,
    /// By level: the least of its core seconds times the kind's power.
    pub works: Vec<f64>,
    /// By rising rate.
    sources: Vec<Source>,
    /// The least bill for the machine of the dearest task.
    one_bill: f64,
    /// No schedule is faster.
    pub makespan: f64,
}

struct Source {
    kind: usize,
    /// Work in a second, on all its cores.
    power: f64,
    /// The cost of a unit of work.
    rate: f64,
    is_elastic: bool,
}

/// The task's seconds on a kind, times its share of the cores.
#[inline]
pub fn core_seconds(model: &Model, level: &Level, kind: usize) -> f64 {
    level.seconds[kind] * model.fleet.share(level, kind, 0)
}

impl Floor {
    pub fn new(model: &Model) -> Self {
        let source = |kind: MachineId| {
            let machine = model.cluster.machine(kind);
            let cores = if model.fleet.shares_cores && machine.cores > 0.0 { machine.cores } else { 1.0 };
            let power = machine.speed * cores;
            let is_elastic = model.cluster.is_elastic(kind);
            Source { kind: kind.index(), power, rate: cost(machine.price, 1.0) / power, is_elastic }
        };
        let mut sources: Vec<Source> = model.cluster.machines().map(source).collect();
        let least = |value: &dyn Fn(&Level, usize) -> f64| -> Vec<f64> {
            let of = |level: &Level| {
                level.choices.iter().map(|kind| value(level, kind.index())).fold(f64::INFINITY, sooner)
            };
            model.levels.iter().map(of).collect()
        };
        let alone = |level: &Level, kind: usize| model.tariffs[kind].startup + level.seconds[kind];
        let works = least(&|level, kind| core_seconds(model, level, kind) * sources[kind].power);
        let one_bill =
            least(&|level, kind| model.tariffs[kind].bill(alone(level, kind))).into_iter().fold(0.0, later);
        let chains = least(&|level, kind| alone(level, kind) + level.tail);
        let power: f64 = sources.iter().map(|source| source.power).sum();
        let spread = if model.fleet.is_elastic { 0.0 } else { works.iter().sum::<f64>() / power };
        sources.order_by(|a, b| a.rate.total_cmp(&b.rate));
        Self {
            heads: model.least_heads(),
            works,
            sources,
            one_bill,
            makespan: chains.into_iter().fold(spread, later),
        }
    }

    /// No whole schedule within the deadline is cheaper. Infinite if there can be none.
    pub fn least_cost(&self, model: &Model, deadline: f64) -> f64 {
        let cheapest = |(level, &head): (&Level, &f64)| {
            cheapest_in_time(model, level, |kind| {
                later(head, model.tariffs[kind].startup) + level.seconds[kind] + level.tail <= deadline
            })
        };
        let one_by_one: f64 = model.levels.iter().zip(&self.heads).map(cheapest).sum();
        let poured = self.pour(self.works.iter().sum(), |kind| deadline - model.tariffs[kind].startup);
        later(later(one_by_one, poured), self.one_bill)
    }

    /// The cost of so much work on the cheapest machines, if each that is not elastic has `room` seconds for it.
    #[inline]
    pub fn pour(&self, work: f64, room: impl Fn(usize) -> f64) -> f64 {
        let (mut left, mut cost) = (work, 0.0);
        for source in &self.sources {
            let room =
                if source.is_elastic { f64::INFINITY } else { later(room(source.kind), 0.0) * source.power };
            if room + work * ROUNDING_ERROR >= left {
                return cost + left * source.rate;
            }
            left -= room;
            cost += room * source.rate;
        }
        f64::INFINITY
    }
}

/// What the task's core seconds cost on the cheapest kind that passes. Infinite if none does.
#[inline]
pub fn cheapest_in_time(model: &Model, level: &Level, is_in_time: impl Fn(usize) -> bool) -> f64 {
    let kind = level.choices.iter().map(|kind| kind.index()).find(|&kind| is_in_time(kind));
    kind.map_or(f64::INFINITY, |kind| cost(model.tariffs[kind].price, core_seconds(model, level, kind)))
}
