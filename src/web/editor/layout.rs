//! What each lab tells the editor, so that the fields that it reads are the ones in sight.

use super::Row;
use crate::labs::ignored::FieldsRead;
use crate::scenario::grid::GridRow;
use crate::scenario::{Machine, Scenario, Task};
use yew::prelude::*;

pub struct LabEditor {
    pub machines: fn(&Scenario) -> Layout<Machine>,
    pub tasks: fn() -> Layout<Task>,
    pub settings: fn() -> Html,
}

#[derive(Clone)]
pub struct Column<F> {
    pub field: F,
    pub heading: String,
    pub explanation: String,
}

pub fn column<F>(field: F, heading: String, explanation: String) -> Column<F> {
    Column { field, heading, explanation }
}

pub struct Layout<T: GridRow> {
    pub fields: &'static FieldsRead<T>,
    /// The drawer has room for up to four after name and count. The full window adds the lab's other fields.
    pub columns: Vec<Column<T::Field>>,
    pub hint: Option<String>,
    /// The lab's own control for a field, in place of the usual box.
    pub own_control: fn(&Row<T>, T::Field) -> Option<Html>,
    /// Stands last in the opened row.
    pub footer: fn(&Row<T>) -> Html,
}

impl<T: GridRow> Layout<T> {
    pub fn new(fields: &'static FieldsRead<T>, columns: Vec<Column<T::Field>>, hint: Option<String>) -> Self {
        Self { fields, columns, hint, own_control: |_, _| None, footer: |_| Html::default() }
    }

    /// The fields that the lab reads and has no column for, and the labels, which every lab shows.
    fn other_fields(&self) -> Vec<T::Field> {
        let mut others = Vec::new();
        for &field in self.fields.with_box.iter().chain(&[T::LABELS]).chain(self.fields.without_box) {
            if !self.has_column(field) && !others.contains(&field) {
                others.push(field);
            }
        }
        others
    }

    fn has_column(&self, field: T::Field) -> bool {
        self.columns.iter().any(|column| column.field == field)
    }

    pub(super) fn all_columns(&self, is_full: bool) -> Vec<Column<T::Field>> {
        let other = |field| {
            let spec = T::spec(field);
            let explanation = match spec.example {
                "" => spec.caption.into(),
                example => say!("{caption}, such as {example}", caption = spec.caption, example),
            };
            column(field, spec.caption.into(), explanation)
        };
        let first = [other(T::NAME), column(T::COUNT, say!("Count"), say!("How many copies"))];
        let others = self.other_fields().into_iter().filter(|_| is_full).map(other);
        first.into_iter().chain(self.columns.iter().cloned()).chain(others).collect()
    }

    /// The fields that many rows can be given at once.
    pub(super) fn settable(&self) -> Vec<T::Field> {
        self.all_columns(true).iter().map(|column| column.field).filter(|&field| field != T::NAME).collect()
    }

    /// Those after the name.
    pub(super) fn cells(&self, row: &Row<T>, is_full: bool) -> Vec<Html> {
        let own = |field| (self.own_control)(row, field).unwrap_or_else(|| row.text_box(field).bare());
        let other = |field| match T::spec(field).is_number {
            // A lab's own box for a number may be one that can be emptied.
            true if (self.own_control)(row, field).is_some() => row.clearable_box(field).bare(),
            true => row.text_box(field).bare(),
            // An example in every empty cell would look like data.
            false => row.text_box(field).with_placeholder(String::new()).bare(),
        };
        let others = self.other_fields().into_iter().filter(|_| is_full).map(other);
        [T::COUNT]
            .into_iter()
            .chain(self.columns.iter().map(|column| column.field))
            .map(own)
            .chain(others)
            .collect()
    }

    /// In the full window every field has a column, which leaves the controls that can do more than a cell.
    pub(super) fn details(&self, row: &Row<T>, is_full: bool) -> Html {
        let fields = self.fields.with_box.iter().copied().filter(|&field| !self.has_column(field));
        let control = |field| match (self.own_control)(row, field) {
            own if is_full => own.filter(|_| !T::spec(field).is_number),
            own => own.or_else(|| Some(row.text_box(field).captioned())),
        };
        fields.filter_map(control).chain([(self.footer)(row)]).collect()
    }
}

/// Functions cannot be compared, so only the very same layout is equal.
impl<T: GridRow> PartialEq for Layout<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
