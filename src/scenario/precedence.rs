//! Which tasks wait for which, with the names in `after` and `inputs` looked up.

use super::names::{Directory, split_copy};
use super::{Cluster, Task, TaskId};
use crate::base::order::Orderable;
use std::ops::Range;

/// Kept by row and as ranges: 1,000 copies after 1,000 copies are one range and not a million edges.
pub struct Precedence {
    copies: Vec<Range<u32>>,
    after: Vec<Vec<Range<u32>>>,
    /// Empty if no task has inputs.
    inputs: Vec<Vec<(Range<u32>, f64)>>,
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
        if rows.iter().all(|row| !row.waits()) {
            return Self { copies, after: vec![Vec::new(); rows.len()], inputs: Vec::new() };
        }
        let directory = Directory::new(rows);
        let named = |name: &String| match directory.entry_named(name) {
            Some(row) => Some(copies[row].clone()),
            None => {
                let end = copies[directory.entry_with_copy(name)?].start + split_copy(name)?.1;
                Some(end.saturating_sub(1)..end)
            }
        };
        let ranges = |row: &Task| {
            let mut ranges: Vec<_> = row.awaited().filter_map(named).filter(|ids| !ids.is_empty()).collect();
            ranges.order_by_key(|ids| (ids.start, std::cmp::Reverse(ids.end)));
            ranges.dedup_by(|later, earlier| later.end <= earlier.end);
            ranges
        };
        let sizes = |row: &Task| {
            apart(row.inputs.iter().filter_map(|(name, &size)| Some((named(name)?, size))).collect())
        };
        let has_inputs = rows.iter().any(|row| !row.inputs.is_empty());
        let inputs = rows.iter().filter(|_| has_inputs).map(|row| sizes(row)).collect();
        Self { after: rows.iter().map(|row| ranges(row)).collect(), inputs, copies }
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

    /// The MB that each task of the row takes from each task of a range. None is 0, and no ranges overlap.
    pub(crate) fn input_ranges(&self, row: usize) -> &[(Range<u32>, f64)] {
        self.inputs.get(row).map_or(&[], Vec::as_slice)
    }

    /// The predecessors that send each task of the row some data, and its MB.
    pub fn inputs(&self, row: usize) -> impl Iterator<Item = (TaskId, f64)> {
        self.input_ranges(row).iter().flat_map(|(ids, size)| ids.clone().map(|id| (TaskId(id), *size)))
    }
}

/// Cuts each copy that has a size of its own out of its entry's range.
fn apart(mut sizes: Vec<(Range<u32>, f64)>) -> Vec<(Range<u32>, f64)> {
    sizes.retain(|(ids, _)| !ids.is_empty());
    sizes.order_by_key(|(ids, _)| (ids.start, std::cmp::Reverse(ids.end)));
    let mut parts: Vec<(Range<u32>, f64)> = Vec::new();
    for (ids, size) in sizes {
        match parts.pop_if(|(around, _)| ids.start < around.end) {
            Some((around, usual)) => {
                parts.extend([
                    (around.start..ids.start, usual),
                    (ids.clone(), size),
                    (ids.end..around.end, usual),
                ]);
            }
            None => parts.push((ids, size)),
        }
    }
    parts.retain(|(ids, size)| !ids.is_empty() && *size > 0.0);
    parts
}
