//! How the machines are rented and shared.
//!
//! A *kind* is one of `cluster.machines()`. Tables are kept by kind, and an elastic kind has further copies.

use super::level::Level;
use crate::base::number::{less, no_more};
use crate::base::order::Orderable;
use crate::scenario::{Bill, Cluster, CoreSharing, Machine, MachineId, Task};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Each flag is set only if it changes something for these tasks.
pub struct Fleet {
    pub is_elastic: bool,
    pub shares_cores: bool,
    /// The gaps between a machine's tasks are paid for.
    pub is_rented: bool,
    /// Some data takes time to get from one machine to another.
    pub moves_data: bool,
    /// By kind. Infinite if it has no limit.
    pub bandwidths: Vec<f64>,
    /// By kind: what it has of each thing in a level's `demand`.
    pub rooms: Vec<Vec<f64>>,
    mean_seconds_per_mb: f64,
}

impl Fleet {
    pub(super) fn new(cluster: &Cluster, measures: &Measures, levels: &[Level]) -> Self {
        let settings = &cluster.scenario().plan;
        let machines = || cluster.machines().map(|machine| cluster.machine(machine));
        let bandwidths: Vec<f64> =
            machines().map(|machine| machine.bandwidth.unwrap_or(f64::INFINITY)).collect();
        let mean_seconds_per_mb = mean_seconds_per_mb(&bandwidths, settings.elastic);
        let rooms: Vec<Vec<f64>> = machines().map(|machine| measures.room(machine)).collect();
        Self {
            is_elastic: settings.elastic,
            shares_cores: settings.sharing == CoreSharing::Cores && two_may_share(&rooms, levels),
            is_rented: settings.bill == Bill::Rented && levels.iter().any(|level| !level.waits.is_empty()),
            moves_data: mean_seconds_per_mb > 0.0 && levels.iter().any(|level| !level.inputs.is_empty()),
            bandwidths,
            rooms,
            mean_seconds_per_mb,
        }
    }

    /// The thesis' model: a fixed list of machines, each of which is described by when it is free and how long it
    /// was busy.
    pub fn is_simple(&self) -> bool {
        !(self.is_spacious() || self.is_rented || self.moves_data)
    }

    /// A machine's time is not all the room that there is.
    pub fn is_spacious(&self) -> bool {
        self.is_elastic || self.shares_cores
    }

    /// The time to send so many MB, as the mean over all pairs of two machines.
    pub fn mean_transfer(&self, size: f64) -> f64 {
        size * self.mean_seconds_per_mb
    }

    #[inline]
    pub fn transfer(&self, size: f64, from: MachineId, to: MachineId) -> f64 {
        let [a, b] = [from, to].map(|machine| self.bandwidths[machine.among(self.bandwidths.len())]);
        if from == to { 0.0 } else { size / if a < b { a } else { b } }
    }

    /// How much of a machine of this kind the task takes, from 0 to 1, by one of the things in its `demand`.
    #[inline]
    pub fn share(&self, level: &Level, kind: usize, measure: usize) -> f64 {
        let (demand, room) = (level.demand.get(measure), self.rooms[kind].get(measure));
        match demand.zip(room) {
            Some((&demand, &room)) if self.shares_cores && (demand < room || demand == 0.0) => {
                if demand > 0.0 { demand / room } else { 0.0 }
            }
            _ => 1.0,
        }
    }

    /// How many things a task's share is measured by. The first is the cores.
    pub fn measures(&self) -> usize {
        if self.shares_cores { self.rooms[0].len() } else { 1 }
    }

    /// Whether the tasks fit side by side on an empty machine of this kind.
    pub fn holds<'a>(&self, kind: usize, levels: impl Iterator<Item = &'a Level> + Clone) -> bool {
        let sum = |measure| levels.clone().map(|level| self.share(level, kind, measure)).sum::<f64>();
        (0..self.measures()).all(|measure| no_more(sum(measure), 1.0))
    }
}

/// What tasks that share a machine can run short of: its cores, then those of its memory, slots and resources
/// that the scenario uses.
pub(super) struct Measures<'a> {
    is_shared: bool,
    has_memory: bool,
    has_slots: bool,
    resources: BTreeSet<&'a str>,
}

impl<'a> Measures<'a> {
    pub(super) fn new(cluster: &'a Cluster) -> Self {
        let scenario = cluster.scenario();
        let offered = scenario.machines.iter().flat_map(|machine| machine.resources.keys());
        Self {
            is_shared: scenario.plan.sharing == CoreSharing::Cores,
            has_memory: scenario.machines.iter().any(|machine| machine.memory.is_some())
                && scenario.tasks.iter().any(|task| task.memory > 0.0),
            has_slots: scenario.machines.iter().any(|machine| machine.slots.is_some()),
            resources: offered.map(String::as_str).collect(),
        }
        .without_unneeded(&scenario.tasks)
    }

    fn without_unneeded(mut self, tasks: &[Rc<Task>]) -> Self {
        self.resources.retain(|&name| tasks.iter().any(|task| task.needs.contains_key(name)));
        self
    }

    pub(super) fn demand(&self, task: &Task) -> Rc<[f64]> {
        self.list(task.cores, task.memory, 1.0, |name| task.needs.get(name).copied()).into()
    }

    fn room(&self, machine: &Machine) -> Vec<f64> {
        let [memory, slots] =
            [machine.memory, machine.slots.map(f64::from)].map(|limit| limit.unwrap_or(f64::INFINITY));
        self.list(machine.cores, memory, slots, |name| machine.resources.get(name).copied())
    }

    fn list(&self, cores: f64, memory: f64, slots: f64, amount: impl Fn(&str) -> Option<f64>) -> Vec<f64> {
        let standard = [Some(cores), self.has_memory.then_some(memory), self.has_slots.then_some(slots)];
        let extras = self.resources.iter().map(|name| amount(name).unwrap_or(0.0));
        standard.into_iter().flatten().chain(extras).filter(|_| self.is_shared).collect()
    }
}

/// It errs towards yes. A task that lasts no time takes no room, so it can share with any.
fn two_may_share(rooms: &[Vec<f64>], levels: &[Level]) -> bool {
    let least =
        |measure: usize| levels.iter().map(|level| level.demand[measure]).fold(f64::INFINITY, f64::min);
    let least: Vec<f64> = (0..rooms.first().map_or(0, Vec::len)).map(least).collect();
    let holds_two = |room: &Vec<f64>| room.iter().zip(&least).all(|(&room, least)| !less(room, 2.0 * least));
    levels.len() > 1 && (rooms.iter().any(holds_two) || levels.iter().any(|level| level.shortest() == 0.0))
}

/// A pair is as slow as its slower machine. An elastic kind also pairs with itself.
fn mean_seconds_per_mb(bandwidths: &[f64], is_elastic: bool) -> f64 {
    let mut slowness: Vec<f64> = bandwidths.iter().map(|bandwidth| 1.0 / bandwidth).collect();
    slowness.order_by(f64::total_cmp);
    let pairs = |faster: usize| (2 * faster + usize::from(is_elastic)) as f64;
    let all: f64 = (0..slowness.len()).map(pairs).sum();
    let sum: f64 = slowness.iter().enumerate().map(|(faster, slowness)| slowness * pairs(faster)).sum();
    if all > 0.0 { sum / all } else { 0.0 }
}
