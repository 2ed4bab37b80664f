//! What the rows of machines and of tasks have in common.

use super::field::FieldSpec;
use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A row of the scenario, which stands for `count` equal machines or tasks.
pub trait Entry: Clone + 'static {
    type Field: Copy + PartialEq + fmt::Debug;
    /// In the order of a file.
    const FIELDS: &[Self::Field];
    const NAME: Self::Field;
    const COUNT: Self::Field;
    /// The scenario's field that lists such rows.
    const LIST: &str;

    fn spec(field: Self::Field) -> &'static FieldSpec;
    /// Whether the field differs from its default.
    fn is_set(&self, field: Self::Field) -> bool;
    /// One line, which `set_text` reads back. A list that has no short form is written as JSON.
    fn text(&self, field: Self::Field) -> String;
    /// Changes this field alone, and leaves its bounds to validation. `decimal` settles `1,234`.
    fn set_text(&mut self, field: Self::Field, text: &str, decimal: Mark) -> Result<(), Problem>;

    fn id(&self) -> RowId;
    fn set_id(&mut self, id: RowId);
    fn name(&self) -> &str;
    fn count(&self) -> u32;
    fn named(self, name: String) -> Self;

    /// The name of one copy; copies count from 1.
    fn copy_name(&self, copy: u32) -> String {
        if self.count() == 1 { self.name().to_owned() } else { format!("{}-{copy}", self.name()) }
    }
}

/// How many machines or tasks these rows stand for.
pub fn total_copies<'a, E: Entry>(rows: impl IntoIterator<Item = &'a Rc<E>>) -> u64 {
    rows.into_iter().map(|row| u64::from(row.count())).sum()
}

/// It means something only inside the program that made it. The default is one that no row has yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowId(u64);

impl Default for RowId {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl From<RowId> for u64 {
    fn from(id: RowId) -> Self {
        id.0
    }
}

/// What the editor keeps with a row. It is not saved, not sent to a worker, and not compared.
#[derive(Clone, Copy, Default)]
pub struct Unsaved<T>(pub(super) T);

impl<T> PartialEq for Unsaved<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Unsaved<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("_")
    }
}
