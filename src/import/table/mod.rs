//! Tables of machines or tasks: CSV, TSV, xlsx and pasted cells.
//!
//! Text or a sheet becomes a `grid`; `header` finds its headings; `layout` says how each column is read; and
//! `convert` makes a `record` of each row.

mod cells;
mod convert;
mod date;
mod decimals;
mod delimited;
mod field;
mod grid;
mod header;
mod heading;
mod layout;
mod record;
mod tally;
mod workbook;

pub use convert::describe;
pub use field::Holds;
pub use layout::Column;

use super::{Progress, title};
use crate::base::number::exact;
use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use crate::base::words::{counted, joined, quoted, shortened};
use grid::{Grid, Row};

pub struct Table {
    title: String,
    /// Set for a workbook.
    pub sheet: Option<String>,
    delimiter: Option<u8>,
    grid: Grid,
    header_row: Option<usize>,
    first_data: usize,
    /// All different.
    headings: Vec<String>,
    knows_headings: bool,
    /// Another sheet is plainly machines or tasks, and this one is not.
    pub is_aside: bool,
    pub(super) notes: Vec<String>,
}

/// Whatever is not set here is guessed.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub holds: Option<Holds>,
    pub columns: Vec<ColumnChoice>,
    pub decimal: Option<Mark>,
    /// Otherwise a row that cannot be read stops the import.
    pub skips_bad_rows: bool,
}

#[derive(Clone, Debug)]
pub struct ColumnChoice {
    /// Or the column's number, from 1.
    pub heading: String,
    pub field: String,
    pub unit: Option<String>,
}

/// `None` if the text is no table.
pub fn from_text(name: &str, text: &str, progress: Progress) -> Result<Option<Table>, Problem> {
    let Some((grid, delimiter)) = delimited::read(text, progress)? else { return Ok(None) };
    Ok(Table::new(title(name), None, Some(delimiter), grid))
}

/// One table for each sheet that has one.
pub fn from_workbook(name: &str, bytes: &[u8], progress: Progress) -> Result<Vec<Table>, Problem> {
    let (mut tables, mut others) = (Vec::new(), Vec::new());
    for (sheet, grid) in
        workbook::read(bytes, progress)?.into_iter().filter(|(_, grid)| grid.rows().len() > 0)
    {
        match Table::new(title(name), Some(sheet.clone()), None, grid) {
            Some(table) => tables.push(table),
            None => others.push(quoted(&sheet)),
        }
    }
    let is_plain = |table: &Table| table.knows_headings && table.guess_holds().is_some();
    if tables.iter().any(is_plain) {
        tables.iter_mut().for_each(|table| table.is_aside = !is_plain(table));
    }
    let remedy = "Head the columns with words such as name, speed, price or work";
    let first =
        tables.first_mut().ok_or_else(|| Problem::new("the workbook", "no sheet holds a table", remedy))?;
    if !others.is_empty() {
        first.notes.push(format!(
            "Found no table on {}: {}.",
            counted(others.len(), "other sheet"),
            joined(&others, "and")
        ));
    }
    Ok(tables)
}

impl Table {
    fn new(title: String, sheet: Option<String>, delimiter: Option<u8>, grid: Grid) -> Option<Self> {
        let header = header::find(&grid)?;
        let (headings, has_units) = header::headings(&grid, &header);
        let mut notes = Vec::new();
        let above = header.row.unwrap_or(header.first_data);
        notes.extend((above > 0).then(|| format!("Passed over {} above the table.", counted(above, "row"))));
        notes.extend(has_units.then(|| "Took the row under the header for its units.".into()));
        notes.extend(
            (header.known == 0)
                .then(|| "No heading names a field, so the columns were guessed from their order.".into()),
        );
        let (header_row, knows_headings) = (header.row, header.known > 0);
        let first_data = header.first_data + usize::from(has_units);
        Some(Self {
            title,
            sheet,
            delimiter,
            grid,
            header_row,
            first_data,
            headings,
            knows_headings,
            is_aside: false,
            notes,
        })
    }

    /// `None` if the user has to say.
    pub fn holds(&self, options: &TableOptions) -> Option<Holds> {
        options.holds.or_else(|| if self.is_aside { Some(Holds::Nothing) } else { self.guess_holds() })
    }

    /// By its heading in any letter case, or by its number.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        let (headings, name) = (&self.headings, name.trim());
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < headings.len());
        let loosely = || headings.iter().position(|heading| heading.to_lowercase() == name.to_lowercase());
        headings.iter().position(|heading| heading == name).or_else(loosely).or_else(numbered)
    }

    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// The column's first few cells, each with the number that it gives where that looks different.
    pub fn glimpse(&self, column: &Column) -> Vec<String> {
        let cells =
            self.data().take(2_000).map(|row| row.cell(column.index)).filter(|cell| !cell.text.is_empty());
        let show = |cell: grid::Cell| {
            let text = shortened(&one_line(cell.text), 28);
            let value = column.spelling().and_then(|_| column.amount(cell).ok()).map(|amount| amount.value);
            match value.filter(|&value| exact(value) != text) {
                Some(value) => {
                    format!("{text} → {}", crate::base::units::significant(value, 6).replace(',', ""))
                }
                None => text,
            }
        };
        cells.take(3).map(show).collect()
    }

    fn header(&self) -> Option<Row<'_>> {
        self.grid.rows().nth(self.header_row?)
    }

    fn data(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        self.grid.rows().skip(self.first_data)
    }

    fn place(&self, row: Row) -> String {
        format!("{} {}", if self.sheet.is_some() { "row" } else { "line" }, row.line)
    }
}

/// The start of a cell, with single spaces.
fn one_line(text: &str) -> String {
    text.split_whitespace().take(40).collect::<Vec<_>>().join(" ")
}
