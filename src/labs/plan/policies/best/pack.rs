//! One greedy pass over the tasks, longest first, for one schedule.

use super::build::may_fill_gaps;
use crate::base::number::{equal, less};
use crate::labs::plan::bounds::Bounds;
use crate::labs::plan::model::{Level, Model, Tariff};
use crate::labs::plan::run::partial::{PartialSchedule, Placement, later};
use crate::scenario::MachineId;
use crate::schedule::Point;

/// Where a task goes. If no machine is in time for a deadline, it goes where it finishes first.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Where it finishes first, as in HEFT.
    Earliest,
    /// To the cheapest machine that is in time for this deadline (first-fit decreasing).
    Deadline(f64),
    /// To the machine in time for this deadline whose seconds the other tasks can best spare.
    Priced(f64),
    /// Where its cost plus its finish time is least, with a second worth this much money.
    Blend(f64),
}

impl Aim {
    /// Where it adds least to the bill.
    pub(crate) const CHEAPEST: Self = Self::Blend(0.0);
}

pub(super) struct Packer<'a> {
    pub model: &'a Model,
    pub bounds: &'a Bounds,
    /// By kind of machine.
    pub is_worthwhile: &'a [bool],
}

impl Packer<'_> {
    /// It fills in the starts, by level.
    pub(super) fn pack(&self, aim: Aim, starts: &mut [f64]) -> (Point, Vec<MachineId>) {
        let Self { model, bounds, is_worthwhile } = *self;
        let fills = may_fill_gaps(model) && (aim == Aim::Earliest || !model.fleet.is_simple());
        let mut partial =
            if fills { PartialSchedule::filling_gaps(model) } else { PartialSchedule::new(model) };
        let mut machines = Vec::with_capacity(model.levels.len());
        let has_plain_bills = model.fleet.is_simple() && model.tariffs.iter().all(Tariff::is_plain);
        for (level, start) in model.levels.iter().zip(starts) {
            let in_time = |deadline: f64| {
                let (partial, ready) = (&partial, partial.ready(level));
                let kinds = model
                    .cluster
                    .machines()
                    .filter(|kind| is_worthwhile[kind.index()] && level.admits(*kind));
                let machines = kinds.flat_map(|kind| partial.copies(model, kind));
                let options = machines.map(move |machine| partial.consider(model, level, machine, ready));
                options.filter(move |option| option.finish + level.tail <= deadline)
            };
            let placement = match aim {
                Aim::Earliest => None,
                Aim::Deadline(deadline) if has_plain_bills => first_fit(model, &partial, level, deadline),
                Aim::Deadline(deadline) => lowest(in_time(deadline), |option| option.point.cost),
                Aim::Priced(deadline) => lowest(in_time(deadline), |option| {
                    option.seconds * bounds.worths()[option.machine.index()]
                }),
                Aim::Blend(worth) => {
                    lowest(in_time(f64::INFINITY), |option| option.point.cost + worth * option.finish)
                }
            };
            let placement = placement.unwrap_or_else(|| partial.earliest(model, level));
            partial.place(level, &placement);
            machines.push(placement.machine);
            *start = placement.start;
        }
        (partial.point, machines)
    }
}

fn first_fit(model: &Model, partial: &PartialSchedule, level: &Level, deadline: f64) -> Option<Placement> {
    let ready = partial.ready(level);
    let latest = deadline - level.tail;
    let is_in_time = |machine: &&MachineId| {
        later(partial.loads[machine.index()].free, ready) + level.seconds[machine.index()] <= latest
    };
    level.choices.iter().find(is_in_time).map(|&machine| partial.consider(model, level, machine, ready))
}

/// A tie goes to the one that finishes first.
fn lowest(options: impl Iterator<Item = Placement>, score: impl Fn(&Placement) -> f64) -> Option<Placement> {
    options.reduce(|best, next| {
        let old = score(&best);
        let new = score(&next);
        if new < old && less(new, old) || next.finish < best.finish && equal(new, old) { next } else { best }
    })
}
