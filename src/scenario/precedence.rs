//! Which tasks wait for which, with the names in `after` looked up.

use super::names::{Directory, split_copy};
use super::{Cluster, TaskId};
use crate::base::order::Orderable;
use std::ops::Range;

/// Kept by row and as ranges: 1,000 copies after 1,000 copies are one range and not a million edges.
pub struct Precedence {
    copies: Vec<Range<u32>>,
    after: Vec<Vec<Range<u32>>>,
}

impl Precedence {
    pub fn new(cluster: &Cluster) -> Self {
        let rows = &cluster.scenario().tasks;
        let mut next = 0;
        let copies: Vec<Range<u32>> = rows
            .iter()
            .map(|row| {
                next += row.count;
                next - row.count..next
            })
            .collect();
        // Sorting the names of a long log would be wasted if nothing refers to them.
        if rows.iter().all(|row| row.after.is_empty()) {
            return Self { copies, after: vec![Vec::new(); rows.len()] };
        }
        let directory = Directory::new(rows);
        let named = |name: &String| match directory.entry_named(name) {
            Some(row) => Some(copies[row].clone()),
            None => {
                let end = copies[directory.entry_with_copy(name)?].start + split_copy(name)?.1;
                Some(end.saturating_sub(1)..end)
            }
        };
        let ranges = |names: &[String]| {
            let mut ranges: Vec<_> = names.iter().filter_map(named).filter(|ids| !ids.is_empty()).collect();
            ranges.order_by_key(|ids| (ids.start, std::cmp::Reverse(ids.end)));
            ranges.dedup_by(|later, earlier| later.end <= earlier.end);
            ranges
        };
        Self { after: rows.iter().map(|row| ranges(&row.after)).collect(), copies }
    }

    /// The ids of a row's tasks.
    pub fn copies(&self, row: usize) -> Range<u32> {
        self.copies[row].clone()
    }

    /// The ids that each task of the row waits for. A range is one task or one whole row, and none overlap.
    pub(crate) fn ranges(&self, row: usize) -> &[Range<u32>] {
        &self.after[row]
    }

    pub fn predecessors(&self, row: usize) -> impl Iterator<Item = TaskId> {
        self.after[row].iter().cloned().flatten().map(TaskId)
    }
}
