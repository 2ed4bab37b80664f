//! The fluid bound: pour the remaining work into the cheapest machines' room below a deadline, as if tasks
//! could be cut anywhere.
//!
//! It is sound for any positive speeds, because a task's work is taken as the least of `seconds × speed`.

use crate::labs::plan::model::{Level, Model, Tariff};
use crate::labs::plan::run::partial::PartialSchedule;
use crate::schedule::cost;
use std::rc::Rc;

/// So small a share of the work is a rounding error, and must not open a dearer machine.
const ROUNDING_ERROR: f64 = 1e-11;

pub struct Fluid {
    pub speeds: Vec<f64>,
    /// By level.
    pub works: Vec<f64>,
    /// From each level on.
    rest: Vec<f64>,
    /// Kept if they are the same for every deadline.
    capacities: Option<Rc<[Capacity]>>,
}

/// Some of a machine's room, and the least that a unit of work costs there.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    machine: usize,
    part: Part,
    speed: f64,
    rate: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// All the room of a machine that charges for its tasks' seconds alone.
    Plain,
    /// All the room of an empty machine. Its boot and its rounding are spread over that.
    Unopened,
    /// What is left of a billing step that is already paid for.
    Prepaid,
    /// The other room of a machine in use.
    Metered,
}

#[derive(Clone, Copy, Default)]
pub struct Poured {
    /// Infinite if the work does not fit.
    pub cost: f64,
    /// What the last unit of work cost.
    pub rate: f64,
}

impl Fluid {
    pub(super) fn new(model: &Model, speeds: Vec<f64>) -> Self {
        let work = |level: &Level| {
            level
                .seconds
                .iter()
                .zip(&speeds)
                .map(|(seconds, speed)| seconds * speed)
                .fold(f64::INFINITY, f64::min)
        };
        let works: Vec<f64> = model.levels.iter().map(work).collect();
        let mut fluid = Self { rest: sums_from(works.iter().copied()), works, speeds, capacities: None };
        fluid.capacities =
            model.tariffs.iter().all(Tariff::is_plain).then(|| fluid.capacities(model, f64::INFINITY));
        fluid
    }

    /// The makespan if all machines shared the work perfectly.
    pub(super) fn spread(&self) -> f64 {
        if self.rest[0] > 0.0 { self.rest[0] / self.speeds.iter().sum::<f64>() } else { 0.0 }
    }

    /// By rising rate. They hold for this deadline and any earlier one.
    pub(super) fn capacities(&self, model: &Model, deadline: f64) -> Rc<[Capacity]> {
        if let Some(capacities) = &self.capacities {
            return capacities.clone();
        }
        let mut capacities = Vec::new();
        for (machine, (tariff, &speed)) in model.tariffs.iter().zip(&self.speeds).enumerate() {
            let mut add = |part, markup: f64| {
                capacities.push(Capacity { machine, part, speed, rate: cost(tariff.price, markup) / speed })
            };
            if tariff.is_plain() {
                add(Part::Plain, 1.0);
            } else if tariff.startup < deadline {
                add(Part::Unopened, least_markup(tariff, deadline));
                add(Part::Metered, 1.0);
                if tariff.rounds() {
                    add(Part::Prepaid, 0.0);
                }
            }
        }
        capacities.sort_by(|a, b| a.rate.total_cmp(&b.rate));
        capacities.into()
    }

    #[inline]
    pub(super) fn pour(
        &self,
        model: &Model,
        capacities: &[Capacity],
        partial: &PartialSchedule,
        depth: usize,
        deadline: f64,
        usable: impl Fn(f64) -> f64,
    ) -> Poured {
        let mut left = self.rest[depth];
        let mut cost = 0.0;
        let negligible = left * ROUNDING_ERROR;
        if left == 0.0 {
            return Poured::default();
        }
        for capacity in capacities {
            let load = &partial.loads[capacity.machine];
            let seconds = deadline - load.free;
            let prepaid = || (model.tariffs[capacity.machine].billed(load.busy) - load.busy).max(0.0);
            let room = match (capacity.part, load.is_open) {
                _ if seconds <= 0.0 => continue,
                (Part::Plain, _) | (Part::Unopened, false) => usable(seconds * capacity.speed),
                (Part::Prepaid, true) => seconds.min(prepaid()) * capacity.speed,
                (Part::Metered, true) => (seconds - prepaid()).max(0.0) * capacity.speed,
                _ => continue,
            };
            if room + negligible >= left {
                return Poured { cost: cost + left * capacity.rate, rate: capacity.rate };
            }
            left -= room;
            cost += room * capacity.rate;
        }
        Poured { cost: f64::INFINITY, rate: 0.0 }
    }
}

/// The fewest seconds billed for each second of work, on a machine that must be done by the deadline. The
/// best moment to stop is the deadline, or the end of the last whole billing step before it.
fn least_markup(tariff: &Tariff, deadline: f64) -> f64 {
    if deadline.is_infinite() {
        return 1.0;
    }
    let markup = |busy: f64| match busy > tariff.startup {
        true => tariff.billed(busy) / (busy - tariff.startup),
        false => f64::INFINITY,
    };
    let whole_steps =
        if tariff.billing > 0.0 { (deadline / tariff.billing).floor() * tariff.billing } else { 0.0 };
    markup(deadline).min(markup(whole_steps))
}

/// The sum from each index on, and a last 0.
pub(super) fn sums_from(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sums: Vec<f64> = values.chain([0.0]).collect();
    (1..sums.len()).rev().for_each(|index| sums[index - 1] += sums[index]);
    sums
}
