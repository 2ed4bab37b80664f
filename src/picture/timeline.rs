//! A schedule as lanes of bars.

use super::Tag;
use crate::scenario::{Cluster, MachineId};
use crate::schedule::bill::billed_seconds;
use crate::schedule::{self, Point, Run, Schedule};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Up to this many machines, the unused ones get a lane too.
const FEW_MACHINES: usize = 6;
const MOST_LANES: usize = 100;
const MOST_BARS: usize = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timeline {
    pub lanes: Vec<Lane>,
    pub point: Point,
    /// Machines with no task and no lane.
    pub unused: usize,
    /// Machines with tasks but no lane.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    pub machine: Tag,
    pub bars: Vec<Bar>,
    pub busy: f64,
    pub cost: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    /// The first of its tasks.
    pub task: Tag,
    /// Above 1 where there are too many tasks to draw each.
    pub tasks: usize,
    pub start: f64,
    pub finish: f64,
}

impl Timeline {
    pub fn new(cluster: &Cluster, schedule: &Schedule) -> Self {
        let mut runs: BTreeMap<MachineId, Vec<Run>> = BTreeMap::new();
        if cluster.machines().len() <= FEW_MACHINES {
            runs.extend(cluster.machines().map(|machine| (machine, Vec::new())));
        }
        for &run in &schedule.runs {
            runs.entry(run.machine).or_default().push(run);
        }
        let tasks_per_bar = schedule.runs.len().div_ceil(MOST_BARS).max(1);
        let lane = |(&machine, runs): (&MachineId, &Vec<Run>)| {
            let bar = |runs: &[Run]| Bar {
                task: Tag::task(cluster, runs[0].task),
                tasks: runs.len(),
                start: runs[0].start,
                finish: runs[runs.len() - 1].finish,
            };
            let entry = cluster.machine(machine);
            let boot = if runs.is_empty() { 0.0 } else { entry.startup };
            let busy = runs.iter().fold(boot, |busy, run| busy + (run.finish - run.start));
            Lane {
                machine: Tag::machine(cluster, machine),
                bars: runs.chunks(tasks_per_bar).map(bar).collect(),
                busy,
                cost: schedule::cost(entry.price, billed_seconds(busy, entry.billing)),
            }
        };
        Self {
            lanes: runs.iter().take(MOST_LANES).map(lane).collect(),
            point: schedule.point,
            unused: cluster.machines().len() - runs.len(),
            left_out: runs.len().saturating_sub(MOST_LANES),
        }
    }
}
