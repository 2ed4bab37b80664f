//! What to rent for a point of the front, as a list and in a sentence.

use super::picture::Rental;
use crate::base::words::{all_of, grouped};
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::description::units;
use crate::labs::plan::run::front::{Front, Solution};
use crate::scenario::link::Selection;
use crate::schedule::Point;
use std::collections::{BTreeMap, BTreeSet};

/// A sentence names no more entries than this.
const MOST_NAMED: usize = 6;

impl Rental {
    /// The answer for the picked point, or else why the limits leave none. `None` while the front is empty.
    pub(super) fn new(
        model: &Model,
        front: &Front,
        picked: Option<&Solution>,
        limits: &Selection,
    ) -> Option<Self> {
        let Some(picked) = picked else {
            let sentence = nothing_fits(model, front, limits)?;
            return Some(Self { machines: Vec::new(), sentence });
        };
        let machines = rented(model, picked);
        let (named, others) = machines.split_at(machines.len().min(MOST_NAMED));
        let count: usize = others.iter().map(|(_, count)| count).sum();
        let others = (count > 0).then(|| say!("{count} more machine" | "{count} more machines", count));
        let lots = named.iter().map(|(name, count)| format!("{} × {name}", grouped(*count)));
        let units = units(model, [picked.point]);
        let sentence = say!(
            "Rent {machines}: {time} for {cost}.",
            machines = all_of(&Vec::from_iter(lots.chain(others))),
            time = units.time(picked.point.makespan),
            cost = units.money(picked.point.cost)
        );
        Some(Self { machines, sentence })
    }
}

pub(super) fn rented(model: &Model, solution: &Solution) -> Vec<(String, usize)> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    let mut seen = BTreeSet::new();
    for &machine in solution.machines.iter().filter(|&&machine| seen.insert(machine)) {
        *counts.entry(model.cluster.machine_row(machine)).or_default() += 1;
    }
    counts
        .into_iter()
        .map(|(row, count)| (model.cluster.scenario().machines[row].name.clone(), count))
        .collect()
}

/// Names the nearest point: the cheapest that is in time, or else the fastest.
fn nothing_fits(model: &Model, front: &Front, limits: &Selection) -> Option<String> {
    let in_time = match limits.deadline {
        Some(deadline) => front.best_within(&Selection { deadline: Some(deadline), ..Selection::default() }),
        None => front.solutions().back().filter(|_| limits.budget.is_some()),
    };
    let nearest = in_time.or(front.solutions().front().filter(|_| limits.has_limits()))?.point;
    let limit = Point {
        makespan: limits.deadline.unwrap_or(nearest.makespan),
        cost: limits.budget.unwrap_or(nearest.cost),
    };
    let units = units(model, [nearest, limit]);
    let (time, cost) = (units.time(nearest.makespan), units.money(nearest.cost));
    Some(match (in_time, limits.deadline) {
        (None, _) => {
            say!("No plan found meets the deadline. The fastest takes {time} for {cost}.", time, cost)
        }
        (Some(_), None) => {
            say!("No plan found meets the budget. The cheapest takes {time} for {cost}.", time, cost)
        }
        (Some(_), Some(_)) => {
            say!(
                "No plan found meets both limits. The cheapest that is in time takes {time} for {cost}.",
                time,
                cost
            )
        }
    })
}
