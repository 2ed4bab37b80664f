//! What each lab tells the editor, so that the fields that it reads are the ones in sight.

use super::Row;
use crate::labs::ignored::FieldsRead;
use crate::scenario::edit::Table;
use crate::scenario::{Machine, Scenario, Task};
use yew::prelude::*;

pub struct LabEditor {
    pub machines: fn(&Scenario) -> Layout<Machine>,
    pub tasks: fn() -> Layout<Task>,
    pub settings: fn() -> Html,
}

pub struct Column<F> {
    pub field: F,
    pub heading: String,
    pub explanation: String,
}

pub fn column<F>(field: F, heading: String, explanation: String) -> Column<F> {
    Column { field, heading, explanation }
}

pub struct Layout<T: Table> {
    pub fields: &'static FieldsRead<T>,
    /// A table has room for up to four after name and count.
    pub columns: Vec<Column<T::Field>>,
    pub hint: Option<String>,
    /// The lab's own control for a field, in place of the usual box.
    pub own_control: fn(&Row<T>, T::Field) -> Option<Html>,
    /// Stands last in the opened row.
    pub footer: fn(&Row<T>) -> Html,
}

impl<T: Table> Layout<T> {
    pub fn new(fields: &'static FieldsRead<T>, columns: Vec<Column<T::Field>>, hint: Option<String>) -> Self {
        Self { fields, columns, hint, own_control: |_, _| None, footer: |_| Html::default() }
    }

    pub(super) fn cells(&self, row: &Row<T>) -> Html {
        let cell = |field| (self.own_control)(row, field).unwrap_or_else(|| row.text_box(field).bare());
        self.columns.iter().map(|column| cell(column.field)).collect()
    }

    pub(super) fn details(&self, row: &Row<T>) -> Html {
        let has_column = |field| self.columns.iter().any(|column| column.field == field);
        let fields = self.fields.with_box.iter().copied().filter(|&field| !has_column(field));
        let control =
            |field| (self.own_control)(row, field).unwrap_or_else(|| row.text_box(field).captioned());
        fields.map(control).chain([(self.footer)(row)]).collect()
    }
}

/// Functions cannot be compared, so only the very same layout is equal.
impl<T: Table> PartialEq for Layout<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
