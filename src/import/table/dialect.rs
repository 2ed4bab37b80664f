//! A table that some program writes, whose headings mean what that program says. The user can still overrule each.

use super::field::Field;
use super::grid::{Grid, Row};
use crate::base::problem::Problem;
use crate::base::spelling::Unit;
use std::rc::Rc;

type RowTest = Box<dyn Fn(Row) -> bool>;

/// `None` if the table is not that program's.
pub(in crate::import) type Recognise = fn(&Head) -> Option<Dialect>;

/// Gives a row's number in the scenario's unit, or `None` if it has none.
pub(super) type Reader = Rc<dyn Fn(Row) -> Result<Option<f64>, Problem>>;

/// What a dialect is recognised by.
pub(in crate::import) struct Head<'a> {
    /// In lower case, and empty where the header is.
    pub headings: Vec<String>,
    grid: &'a Grid,
    first_data: usize,
}

#[derive(Default)]
pub(in crate::import) struct Dialect {
    pub format: String,
    /// Its arrivals count from the first, and the options for logs apply.
    pub is_log: bool,
    /// Its work is seconds that were measured on some machine.
    pub is_recorded: bool,
    /// Rows with no name are called after the file.
    pub is_named_by_file: bool,
    /// Finds the rows that are parts of another, and are left out.
    pub is_part: Option<RowTest>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// How to get a table that gives the work.
    pub how_to_get_work: Option<String>,
    pub(super) presets: Vec<Preset>,
}

pub(in crate::import) struct Preset {
    /// Its place among the headings, and the cell that it reads. They differ if one cell gives several fields.
    pub(super) column: usize,
    pub(super) source: usize,
    pub(super) field: &'static str,
    unit: Option<&'static str>,
    pub(super) reader: Option<Reader>,
}

/// `Job ID` and `job_id` are `jobid`.
fn is_same(heading: &str, known: &str) -> bool {
    let is_kept = |byte: &u8| !b" _".contains(byte);
    heading.bytes().filter(is_kept).eq(known.bytes().filter(is_kept))
}

/// `list` has spaces between its headings.
pub(in crate::import) fn is_among(list: &str, heading: &str) -> bool {
    list.split_whitespace().any(|known| is_same(heading, known))
}

impl<'a> Head<'a> {
    pub(super) fn new(
        headings: &[String],
        grid: &'a Grid,
        header_row: Option<usize>,
        first_data: usize,
    ) -> Self {
        let header = header_row.and_then(|row| grid.rows().nth(row));
        let is_written = |column: usize| header.is_some_and(|header| !header.text(column).is_empty());
        let lower = |(column, heading): (usize, &String)| {
            if is_written(column) { heading.to_lowercase() } else { String::new() }
        };
        Self { headings: headings.iter().enumerate().map(lower).collect(), grid, first_data }
    }

    /// The column with the first of these headings that is there.
    pub(in crate::import) fn find(&self, headings: &[&str]) -> Option<usize> {
        headings.iter().find_map(|wanted| self.headings.iter().position(|heading| is_same(heading, wanted)))
    }

    pub(in crate::import) fn has(&self, headings: &[&str]) -> bool {
        self.find(headings).is_some()
    }

    pub(in crate::import) fn rows(&self) -> impl Iterator<Item = Row<'a>> + use<'a> {
        self.grid.rows().skip(self.first_data)
    }
}

impl Dialect {
    pub(in crate::import) fn new(format: String) -> Self {
        Self { format, ..Self::default() }
    }

    /// Reads the column, if there is one, as this field. A bare number has this unit.
    pub(in crate::import) fn read(
        &mut self,
        column: Option<usize>,
        field: &'static str,
        unit: Option<&'static str>,
    ) {
        self.presets.extend(column.map(|source| Preset {
            column: source,
            source,
            field,
            unit,
            reader: None,
        }));
    }

    /// Likewise, for cells that are written in the program's own way.
    pub(in crate::import) fn read_with(
        &mut self,
        column: Option<usize>,
        field: &'static str,
        unit: Option<&'static str>,
        reader: impl Fn(&str, Row) -> Result<Option<f64>, Problem> + 'static,
    ) {
        let Some(source) = column else { return };
        let reader: Reader = Rc::new(move |row| reader(row.text(source), row));
        self.presets.push(Preset { column: source, source, field, unit, reader: Some(reader) });
    }

    /// Ignores the program's own columns that have no field yet. Any others are read as in every table.
    pub(in crate::import) fn ignore_rest(&mut self, head: &Head, is_own: impl Fn(&str) -> bool) {
        for (column, _) in head.headings.iter().enumerate().filter(|(_, heading)| is_own(heading)) {
            let is_free = self.presets.iter().all(|preset| preset.source != column);
            self.read(is_free.then_some(column), "ignore", None);
        }
    }

    /// A cell that gives a second field gets a second column.
    pub(super) fn add_headings(&mut self, headings: &mut Vec<String>) {
        for index in 0..self.presets.len() {
            let Preset { source, field, .. } = self.presets[index];
            if self.presets[..index].iter().any(|earlier| earlier.source == source) {
                self.presets[index].column = headings.len();
                headings.push(format!("{}/{field}", headings[source]));
            }
        }
    }

    pub(super) fn remove_parts(&mut self, grid: &mut Grid, first_data: usize) {
        let first_line = grid.rows().nth(first_data).map_or(u32::MAX, |row| row.line);
        if let Some(is_part) = self.is_part.take() {
            grid.remove_rows(|row| row.line >= first_line && is_part(row));
        }
        let is_broken = |row: &Row| row.texts().any(|text| text.contains('\n'));
        if let Some(row) = grid.has_line_break().then(|| grid.rows().find(is_broken)).flatten() {
            self.warnings.push(say!(
                "Warning: a quote at line {line} makes one cell of several lines, so jobs may be missing. Remove it.",
                line = row.line
            ));
        }
    }
}

impl Preset {
    pub(super) fn unit(&self, field: &Field) -> Option<&'static Unit> {
        field.dimension()?.unit(self.unit?)
    }
}
