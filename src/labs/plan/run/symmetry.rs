//! Machines that need not be tried, because another would do at least as well.
//!
//! Machines are ranked once. Each rule drops a schedule only if moving its tasks to a machine of an earlier
//! rank gives one that is no slower and no dearer, so some best schedule survives all the rules together.

use super::partial::PartialSchedule;
use crate::base::order::Orderable;
use crate::labs::plan::model::{Level, Model};
use crate::scenario::MachineId;
use std::rc::Rc;

/// Comparing all pairs of thousands of machines would take long. Missing a pair loses only speed.
const MOST_COMPARISONS: usize = 30_000_000;
const MOST_BETTERS: usize = 64;
const TWIN_REACH: usize = 4;

pub struct Symmetry {
    pub ranks: Vec<usize>,
    /// The machine just before it that is the same in every way.
    twins: Vec<Option<MachineId>>,
    /// Machines that could take over any of its work, no slower and no dearer.
    betters: Vec<Vec<MachineId>>,
    /// Beyond the thesis' model, equal loads can hide different states, and a task that is done sooner can
    /// raise the bill. In one order of the tasks, only unused twins are then interchangeable.
    is_cautious: bool,
}

impl Symmetry {
    pub fn new(model: &Model) -> Self {
        let mut ranked: Vec<MachineId> = model.cluster.machines().collect();
        ranked.order_by(|&a, &b| {
            let [a, b] = [a, b].map(|machine| model.cluster.machine(machine));
            (a.price / a.speed).total_cmp(&(b.price / b.speed)).then(b.speed.total_cmp(&a.speed))
        });
        let kinds = model.levels.chunk_by(|a, b| Rc::ptr_eq(&a.seconds, &b.seconds));
        let kinds: Vec<&Level> = kinds.map(|copies| &copies[0]).collect();
        let reach = (MOST_COMPARISONS / (ranked.len() * kinds.len()).max(1)).min(4 * MOST_BETTERS);
        let count = ranked.len();
        let mut symmetry = Self {
            ranks: vec![0; count],
            twins: vec![None; count],
            betters: vec![Vec::new(); count],
            is_cautious: !model.fleet.is_simple(),
        };
        for (rank, &machine) in ranked.iter().enumerate() {
            let earlier = ranked[..rank].iter().copied();
            let is_better = |&other: &MachineId| can_replace(model, &kinds, other, machine);
            let is_twin = |other: &MachineId| is_better(other) && can_replace(model, &kinds, machine, *other);
            symmetry.ranks[machine.index()] = rank;
            symmetry.twins[machine.index()] = earlier.clone().rev().take(TWIN_REACH).find(is_twin);
            symmetry.betters[machine.index()] =
                earlier.take(reach).filter(is_better).take(MOST_BETTERS).collect();
        }
        symmetry
    }

    /// Whether the next of `left` tasks need not try the machine: its twin is in the same state, or it is
    /// empty and so many better ones are that one of them will stay empty to the end.
    #[inline]
    pub(crate) fn skips(&self, partial: &PartialSchedule, machine: MachineId, left: usize) -> bool {
        if self.is_cautious {
            let is_unused =
                |machine: MachineId| partial.loads.get(machine.index()).is_some_and(|load| !load.is_open);
            return is_unused(machine) && self.twins[machine.index()].is_some_and(is_unused);
        }
        let load = partial.loads[machine.index()];
        let betters = &self.betters[machine.index()];
        let has_spare_better = || {
            let mut empty = betters.iter().filter(|better| !partial.loads[better.index()].is_open);
            betters.len() >= left && empty.nth(left - 1).is_some()
        };
        self.twins[machine.index()].is_some_and(|twin| partial.loads[twin.index()] == load)
            || (!load.is_open && has_spare_better())
    }

    /// The same for an unused machine of this kind, in a search that is free to choose every start.
    pub(crate) fn skips_unused(
        &self,
        kind: MachineId,
        left: usize,
        has_unused: impl Fn(MachineId) -> bool,
    ) -> bool {
        let mut spare = self.betters[kind.index()].iter().filter(|&&better| has_unused(better));
        self.twins[kind.index()].is_some_and(&has_unused) || spare.nth(left - 1).is_some()
    }

    /// Whether any number can be had of a kind that is as good as this one in every way.
    pub(crate) fn is_outclassed(&self, model: &Model, kind: MachineId) -> bool {
        self.betters[kind.index()].iter().any(|&better| model.cluster.is_elastic(better))
    }

    /// No node has more children than this.
    pub(crate) fn widest(&self, model: &Model) -> usize {
        if self.is_cautious {
            return model.widest;
        }
        let is_ever_tried = |machine: &&MachineId| self.betters[machine.index()].len() < model.levels.len();
        model.levels.iter().map(|level| level.choices.iter().filter(is_ever_tried).count()).max().unwrap_or(0)
    }
}

fn can_replace(model: &Model, kinds: &[&Level], better: MachineId, worse: MachineId) -> bool {
    let good = model.tariffs[better.index()];
    let bad = model.tariffs[worse.index()];
    let is_no_worse = |here: f64, there: f64| here <= there && good.price * here <= bad.price * there;
    let rounds_no_worse = good.billing == 0.0 || (good.billing == bad.billing && good.price <= bad.price);
    let fleet = &model.fleet;
    let [here, there] = [better, worse].map(MachineId::index);
    // Where time is paid for that no task needs, a higher price is not made up for by speed.
    let pays_for_more = fleet.is_rented || fleet.shares_cores || good.min_billing > 0.0;
    let has_room = || fleet.rooms[here].iter().zip(&fleet.rooms[there]).all(|(here, there)| here >= there);
    rounds_no_worse
        && (!pays_for_more || (good.price <= bad.price && good.min_billing <= bad.min_billing))
        && (!fleet.moves_data || fleet.bandwidths[here] >= fleet.bandwidths[there])
        && (!fleet.shares_cores || has_room())
        && (model.cluster.is_elastic(better) || !model.cluster.is_elastic(worse))
        && is_no_worse(good.startup, bad.startup)
        && kinds.iter().all(|level| {
            !level.admits(worse) || is_no_worse(level.seconds[better.index()], level.seconds[worse.index()])
        })
}
