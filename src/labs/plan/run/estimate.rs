//! A lower bound on the finish time under a node of the tree, plain enough to be checked by hand.

use super::partial::{PartialSchedule, Placement};
use crate::labs::plan::model::{Level, Model};
use crate::scenario::MachineId;

#[derive(Clone, Copy)]
pub struct Estimate {
    /// The longest chain of tasks: the placed ones as they are, and the others at their shortest times.
    pub chain: f64,
    /// The finish if the unplaced work could be cut anywhere, and evened out over all machines.
    pub spread: f64,
}

impl Estimate {
    pub fn finish(&self) -> f64 {
        self.chain.max(self.spread)
    }
}

pub struct Estimator {
    /// The work that all machines do in a second. Infinite if more can be rented.
    capacity: f64,
    /// By level: the least work that it is on any machine.
    works: Vec<f64>,
}

impl Estimator {
    pub fn new(model: &Model) -> Self {
        let speeds = model.cluster.machines().map(|machine| model.cluster.machine(machine).speed);
        let least = |level: &Level| {
            level.choices.iter().map(|&machine| work(model, level, machine)).fold(f64::INFINITY, f64::min)
        };
        Self {
            capacity: if model.fleet.is_elastic { f64::INFINITY } else { speeds.sum() },
            works: model.levels.iter().map(least).collect(),
        }
    }

    pub fn of_root(&self, model: &Model) -> Estimate {
        Estimate {
            chain: model.levels.iter().map(|level| level.shortest() + level.tail).fold(0.0, f64::max),
            spread: self.works.iter().sum::<f64>() / self.capacity,
        }
    }

    /// `partial` and `parent` are those of the node above, which holds the levels before `depth`.
    pub fn of_child(
        &self,
        model: &Model,
        partial: &PartialSchedule,
        parent: Estimate,
        depth: usize,
        placement: &Placement,
    ) -> Estimate {
        let level = &model.levels[depth];
        let load = partial.load(model, placement.machine);
        let free = if load.is_open { load.free } else { 0.0 };
        // A machine that runs one task at a time never gets back the time that it waits.
        let wait = if model.fleet.shares_cores { 0.0 } else { placement.start - free };
        let taken =
            work(model, level, placement.machine) + wait * model.cluster.machine(placement.machine).speed;
        Estimate {
            chain: parent.chain.max(placement.finish + level.tail),
            spread: parent.spread + (taken - self.works[depth]) / self.capacity,
        }
    }
}

/// What the task takes of the machine's capacity.
fn work(model: &Model, level: &Level, machine: MachineId) -> f64 {
    let share = model.fleet.share(level, model.cluster.kind(machine).index(), 0);
    level.seconds_on(machine) * model.cluster.machine(machine).speed * share
}
