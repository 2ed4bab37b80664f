//! Tasks that share a machine are drawn side by side, each as high as the cores that it takes.

use crate::base::number::{TOLERANCE, no_more};
use crate::picture::chart::SubRows;
use crate::scenario::Cluster;
use crate::schedule::Run;

/// Beyond this many rows, tasks are drawn over each other.
const MOST_ROWS: usize = 128;
/// On a machine of up to this many rows, those that stay empty are drawn too.
const FEW_ROWS: usize = 8;

/// The rows of each of one machine's runs, which come by their start. A row is as many cores as the smallest
/// of them takes.
pub(super) fn sub_rows(cluster: &Cluster, runs: &[Run]) -> Vec<SubRows> {
    let Some(capacity) = runs.first().map(|run| cluster.machine(run.machine).cores) else {
        return Vec::new();
    };
    let cores = |run: &Run| cluster.task(run.task).cores;
    let smallest = runs.iter().map(cores).filter(|&cores| cores > 0.0).fold(capacity, f64::min);
    let unit = smallest.max(capacity / MOST_ROWS as f64);
    let rows_for = |cores: f64| ((cores / unit * (1.0 + TOLERANCE)) as usize).clamp(1, MOST_ROWS);

    let mut free_from = [0.0_f64; MOST_ROWS];
    let place = |run: &Run| {
        let count = rows_for(cores(run));
        let is_free = |rows: &[f64]| rows.iter().all(|&from| no_more(from, run.start));
        let first = free_from.windows(count).position(is_free).unwrap_or(MOST_ROWS - count);
        free_from[first..first + count].iter_mut().for_each(|from| *from = from.max(run.finish));
        (first, count)
    };
    let places: Vec<(usize, usize)> = runs.iter().map(place).collect();
    let used = places.iter().map(|(first, count)| first + count).max().unwrap_or(1);
    let of = if rows_for(capacity) <= FEW_ROWS { used.max(rows_for(capacity)) } else { used } as u32;
    places
        .into_iter()
        .map(|(first, count)| SubRows { first: first as u32, count: count as u32, of })
        .collect()
}
