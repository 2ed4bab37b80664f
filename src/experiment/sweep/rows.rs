//! Turns a field of one machine or task entry, named as `machines.NAME.count` or `tasks.NAME.needs.gpu`.

use super::Value;
use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use crate::base::words::{choose_from, nearest, quoted};
use crate::scenario::edit::Table;
use crate::scenario::field::{FieldSpec, text};
use crate::scenario::{Entry, Machine, Scenario, Task};

/// Stands for every entry, unless one has this name.
pub const EVERY_ROW: &str = "*";

#[derive(Clone, Copy, PartialEq)]
pub enum List {
    Machines,
    Tasks,
}

#[derive(Clone, Copy)]
pub struct RowField<'a> {
    pub list: List,
    pub row: &'a str,
    pub field: &'static FieldSpec,
    /// One item of a field that holds `key=value` pairs.
    pub key: Option<&'a str>,
}

impl List {
    pub const BOTH: [Self; 2] = [Self::Machines, Self::Tasks];

    pub fn name(self) -> &'static str {
        match self {
            Self::Machines => Machine::LIST,
            Self::Tasks => Task::LIST,
        }
    }

    /// The list that a factor's name begins with, and the rest of the name.
    pub(super) fn split(factor: &str) -> Option<(Self, &str)> {
        let (first, rest) = factor.split_once('.')?;
        Self::BOTH.into_iter().find(|list| list.name() == first).map(|list| (list, rest))
    }

    /// All but the name, with the count first.
    pub fn fields(self) -> Vec<&'static FieldSpec> {
        fn of<E: Entry>() -> Vec<&'static FieldSpec> {
            let others = E::FIELDS.iter().copied().filter(|field| ![E::NAME, E::COUNT].contains(field));
            [E::COUNT].into_iter().chain(others).map(E::spec).collect()
        }
        match self {
            Self::Machines => of::<Machine>(),
            Self::Tasks => of::<Task>(),
        }
    }

    pub fn rows(self, scenario: &Scenario) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Machines => Box::new(scenario.machines.iter().map(|row| row.name())),
            Self::Tasks => Box::new(scenario.tasks.iter().map(|row| row.name())),
        }
    }
}

impl<'a> RowField<'a> {
    /// `None` for a factor of another kind. Entries' names may hold dots, so the field is found first.
    pub fn parse(factor: &'a str) -> Option<Result<Self, Problem>> {
        let (list, rest) = List::split(factor)?;
        let fields = list.fields();
        let whole = fields.iter().find_map(|&field| {
            Some(Self { list, row: rest.strip_suffix(field.name)?.strip_suffix('.')?, field, key: None })
        });
        let item = || {
            fields.iter().filter(|field| !field.is_number).find_map(|&field| {
                let (row, key) = rest.split_once(&format!(".{}.", field.name))?;
                Some(Self { list, row, field, key: Some(key) })
            })
        };
        Some(whole.or_else(item).ok_or_else(|| {
            let names: Vec<&str> = fields.iter().map(|field| field.name).collect();
            let remedy = match rest.rsplit_once('.') {
                Some((_, last)) => choose_from(last, &names),
                None => say!("Name an entry and then its field, as in {list}.NAME.count", list = list.name()),
            };
            Problem::new(quoted(factor), say!("it does not end in a field that can vary"), remedy)
        }))
    }

    /// What `parse` reads.
    pub fn name(&self) -> String {
        let parts = [self.list.name(), self.row, self.field.name];
        parts.into_iter().chain(self.key).collect::<Vec<_>>().join(".")
    }

    pub fn title(&self) -> String {
        let field = self.key.map_or_else(|| self.field.label.into(), String::from);
        match (self.row, self.list) {
            (EVERY_ROW, List::Machines) => say!("{field} of every machine", field),
            (EVERY_ROW, List::Tasks) => say!("{field} of every task", field),
            (row, _) => say!("{field} of {row}", field, row),
        }
    }

    /// As if the value were typed into the editor. Its bounds are left to validation.
    pub(super) fn set(&self, scenario: &mut Scenario, value: &Value) -> Result<(), Problem> {
        let set = match self.list {
            List::Machines => self.set_in::<Machine>(scenario, value),
            List::Tasks => self.set_in::<Task>(scenario, value),
        };
        set.map_err(|problem| Problem { place: self.name(), ..problem })
    }

    fn set_in<T: Table>(&self, scenario: &mut Scenario, value: &Value) -> Result<(), Problem> {
        let rows = match self.list.rows(scenario).position(|name| name == self.row) {
            Some(index) => index..index + 1,
            None if self.row == EVERY_ROW => 0..T::all(scenario).len(),
            None => return Err(self.no_such_row(scenario)),
        };
        let field = T::FIELDS.iter().copied().find(|&field| T::spec(field).name == self.field.name);
        let field = field.expect("it is one of the list's fields");
        for index in rows {
            let typed = match self.key {
                Some(key) => with_item(&T::all(scenario)[index].text(field), key, value),
                None => value.to_string(),
            };
            scenario.set_cell::<T>(index, field, &typed, Mark::Point)?;
        }
        Ok(())
    }

    fn no_such_row(&self, scenario: &Scenario) -> Problem {
        let name = quoted(self.row);
        let cause = match self.list {
            List::Machines => say!("there is no machine entry {name}", name),
            List::Tasks => say!("there is no task entry {name}", name),
        };
        let first = || self.list.rows(scenario).next();
        let name = quoted(nearest(self.row, self.list.rows(scenario)).or_else(first).unwrap_or(EVERY_ROW));
        Problem::new("", cause, say!("Use an entry's name, such as {name}, or * for all", name))
    }
}

/// `gpu=2, fpga=1` with this key at this value.
fn with_item(pairs: &str, key: &str, value: &Value) -> String {
    let others = text::items(pairs).filter(|item| item.split('=').next() != Some(key)).map(String::from);
    text::listed(others.chain([format!("{key}={value}")]))
}
