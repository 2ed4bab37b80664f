//! The tasks' dependencies, laid out in columns so that every arrow points right.

use crate::base::order::Orderable;
use crate::scenario::{Cluster, Precedence, Scenario, TaskId};

/// Its nodes are the editor's rows.
pub struct Graph {
    /// Each row's column, and its place from the top.
    pub cells: Vec<(usize, usize)>,
    /// From the row that is waited for to the row that waits.
    pub edges: Vec<(usize, usize)>,
}

impl Graph {
    /// The scenario must be valid, and so free of cycles.
    pub fn new(scenario: &Scenario) -> Self {
        let cluster = Cluster::new(scenario.clone());
        let rows = scenario.tasks.len();
        let precedence = Precedence::new(&cluster);
        let awaited = |row| {
            let mut rows: Vec<usize> =
                precedence.ranges(row).iter().map(|ids| cluster.task_row(TaskId(ids.start))).collect();
            rows.dedup();
            rows
        };
        let awaited: Vec<Vec<usize>> = (0..rows).map(awaited).collect();
        let mut cells: Vec<Option<(usize, usize)>> = vec![None; rows];
        for column in 0..rows {
            // A row stands level with those that it waits for, as far as there is room, which spares crossings.
            let level = |row: usize| {
                let places: Option<usize> =
                    awaited[row].iter().map(|&earlier| cells[earlier].map(|cell| cell.1)).sum();
                Some((places? / awaited[row].len().max(1), row))
            };
            let mut ready: Vec<(usize, usize)> =
                (0..rows).filter(|&row| cells[row].is_none()).filter_map(level).collect();
            ready.order();
            let mut free = 0;
            for (level, row) in ready {
                cells[row] = Some((column, level.max(free)));
                free = level.max(free) + 1;
            }
        }
        let edges =
            (0..rows).flat_map(|row| awaited[row].iter().map(move |&earlier| (earlier, row))).collect();
        Self { cells: cells.into_iter().flatten().collect(), edges }
    }
}
