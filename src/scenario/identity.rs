//! What makes a row the same row after an edit, whatever becomes of its name and its position.

use super::chart_options::ChartOptions;
use super::link::Selection;
use super::{Entry, RowId, Scenario};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A clone of a row has its identity, so of two in one table the later gets a new one.
pub(super) fn make_distinct<E: Entry>(rows: &mut [Rc<E>]) {
    if rows.is_sorted_by(|earlier, later| earlier.id() < later.id()) {
        return;
    }
    let mut seen = BTreeSet::new();
    for row in rows.iter_mut().filter(|row| !seen.insert(row.id())) {
        Rc::make_mut(row).set_id(RowId::default());
    }
}

pub(super) fn are_same_rows<E: Entry>(old: &[Rc<E>], new: &[Rc<E>]) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| Rc::ptr_eq(old, new) || old.id() == new.id())
}

/// Identities rise as rows are made, so those of tables that were read apart do not interleave.
pub(super) fn may_share_rows<E: Entry>(one: &[Rc<E>], other: &[Rc<E>]) -> bool {
    let reaches = |rows: &[Rc<E>], others: &[Rc<E>]| {
        let newest = rows.iter().map(|row| row.id()).max();
        others.iter().any(|row| Some(row.id()) <= newest)
    };
    reaches(one, other) && reaches(other, one)
}

impl Scenario {
    /// For a scenario that was read from an edited text of `old`.
    pub fn inherit_identities(&mut self, old: &Self) {
        inherit(&mut self.machines, &old.machines);
        inherit(&mut self.tasks, &old.tasks);
    }
}

/// A row is the one that had its name. Failing that it is the one that stood in its place, renamed.
fn inherit<E: Entry>(rows: &mut [Rc<E>], old: &[Rc<E>]) {
    let mut unclaimed: BTreeMap<&str, RowId> = old.iter().map(|row| (row.name(), row.id())).collect();
    let by_name: Vec<_> = rows.iter().map(|row| unclaimed.remove(row.name())).collect();
    for (index, (row, id)) in rows.iter_mut().zip(by_name).enumerate() {
        if let Some(id) = id.or_else(|| unclaimed.remove(old.get(index)?.name())) {
            Rc::make_mut(row).set_id(id);
        }
    }
}

impl Selection {
    /// The same machine and task in `new` as these were in `old`. One that is gone is let go.
    pub fn carried(self, old: &Scenario, new: &Scenario) -> Self {
        Self {
            machine: self.machine.and_then(|copy| same_copy(copy, &old.machines, &new.machines)),
            task: self.task.and_then(|copy| same_copy(copy, &old.tasks, &new.tasks)),
            node: None,
            charts: ChartOptions { colouring: self.charts.colouring.carried(old, new), ..self.charts },
            ..self
        }
    }
}

fn same_copy<E: Entry>(copy: u32, old: &[Rc<E>], new: &[Rc<E>]) -> Option<u32> {
    let (old_first, old_row) = with_first_copies(old).find(|(first, row)| copy < first + row.count())?;
    let (new_first, new_row) = with_first_copies(new).find(|(_, row)| row.id() == old_row.id())?;
    let within_row = copy - old_first;
    (within_row < new_row.count()).then_some(new_first + within_row)
}

/// Each row with the number of its first copy.
fn with_first_copies<E: Entry>(rows: &[Rc<E>]) -> impl Iterator<Item = (u32, &Rc<E>)> {
    rows.iter().scan(0, |next, row| Some((std::mem::replace(next, *next + row.count()), row)))
}
