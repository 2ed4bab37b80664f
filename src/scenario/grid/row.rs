//! What a grid needs to know of its kind of row.

use crate::base::limits;
use crate::scenario::edit::Table;
use crate::scenario::{Labels, Machine, MachineField, Task, TaskField};

pub trait GridRow: Table + Default {
    const MOST: usize;
    const LABELS: Self::Field;

    /// What a new row begins as.
    fn fresh() -> Self;
    fn labels_mut(&mut self) -> &mut Labels;

    /// The field that has this name in a file, or this label or caption in the page.
    fn field_called(word: &str) -> Option<Self::Field> {
        Self::FIELDS.iter().copied().find(|&field| {
            let spec = Self::spec(field);
            let names = [spec.name.into(), String::from(spec.label), spec.caption.into()];
            names.iter().any(|name| name.eq_ignore_ascii_case(word.trim()))
        })
    }
}

impl GridRow for Machine {
    const MOST: usize = limits::MACHINES;
    const LABELS: MachineField = MachineField::Labels;

    fn fresh() -> Self {
        Self { name: say!("machine"), price: 1.0, ..Self::default() }
    }

    fn labels_mut(&mut self) -> &mut Labels {
        &mut self.labels
    }
}

impl GridRow for Task {
    const MOST: usize = limits::TASKS;
    const LABELS: TaskField = TaskField::Labels;

    fn fresh() -> Self {
        Self { name: say!("task"), work: Some(600.0), ..Self::default() }
    }

    fn labels_mut(&mut self) -> &mut Labels {
        &mut self.labels
    }
}
