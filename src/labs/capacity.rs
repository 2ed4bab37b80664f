//! What a lab's cluster has to share out, and how much of it a schedule uses over time.

use crate::base::instant::earlier;
use crate::base::order::Orderable;
use crate::picture::chart::Utilisation;
use crate::scenario::{Cluster, MachineId};
use crate::schedule::Run;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
pub enum Capacity<'a> {
    /// A machine is busy while anything runs on it.
    Machines(usize),
    /// The same, where there are as many machines as the schedule uses.
    Rented,
    Cores(&'a Cluster),
    /// Each run takes one of so many.
    Slots(usize),
}

impl Capacity<'_> {
    /// From `start` until `end`, with a point at each change.
    pub fn utilisation(self, runs: &[Run], start: f64, end: f64) -> Utilisation {
        let (name, capacity) = match self {
            Self::Machines(count) => (say!("Machines busy (utilisation)"), count as f64),
            Self::Rented => {
                let mut machines = BTreeSet::new();
                machines.extend(runs.iter().map(|run| run.machine));
                (say!("Rented machines busy (utilisation)"), machines.len() as f64)
            }
            Self::Slots(count) => (say!("Slots in use (utilisation)"), count as f64),
            Self::Cores(cluster) => {
                let rows = cluster.scenario().machines.iter();
                (say!("Cores in use (utilisation)"), rows.map(|row| row.cores * f64::from(row.count)).sum())
            }
        };
        let lasting = runs.iter().filter(|run| run.start < run.finish);
        let mut changes: Vec<_> =
            lasting.flat_map(|run| [(run.start, 1, run), (run.finish, -1, run)]).collect();
        changes.order_by(|a, b| a.0.total_cmp(&b.0));

        let mut running: BTreeMap<MachineId, i32> = BTreeMap::new();
        let mut in_use = 0.0;
        let mut points = vec![(start, 0.0)];
        for (time, change, run) in changes.into_iter().take_while(|change| change.0 <= end) {
            let amount = match self {
                Self::Cores(cluster) => cluster.task(run.task).cores,
                Self::Slots(_) => 1.0,
                Self::Machines(_) | Self::Rented => {
                    let count = running.entry(run.machine).or_default();
                    let was_busy = *count > 0;
                    *count += change;
                    f64::from(was_busy != (*count > 0))
                }
            };
            // Fractions of a core must sum to nothing again.
            in_use = ((in_use + f64::from(change) * amount) * 1e6).round() / 1e6 + 0.0;
            match points.last_mut() {
                Some(last) if !earlier(last.0, time) => last.1 = in_use,
                _ => points.push((time, in_use)),
            }
        }
        points.dedup_by(|next, last| next.1 == last.1);
        if points.last().is_some_and(|last| last.0 < end) {
            points.push((end, in_use));
        }
        Utilisation { name, capacity, points }
    }
}
