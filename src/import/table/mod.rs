//! Tables of machines or tasks: CSV, TSV, xlsx and pasted cells.
//!
//! Text or a sheet becomes a `grid`; `header` finds its headings; a `dialect` knows those of one program; `layout`
//! says how each column is read; and `convert` makes a `record` of each row.

mod aligned;
mod asking;
mod cells;
mod column;
mod convert;
mod date;
mod decimals;
mod delimited;
mod dialect;
mod doubts;
mod field;
mod grid;
mod header;
mod heading;
mod holds;
mod layout;
mod preview;
mod record;
mod references;
mod scales;
mod skips;
mod tally;
mod workbook;

pub(super) use cells::is_missing;
pub(super) use column::Column;
pub(super) use convert::Refusal;
pub(super) use date::{between, date_seconds};
pub(super) use dialect::{Dialect, Head, Recognise, is_among};
pub use field::Holds;
pub(super) use grid::Row;
pub(super) use header::is_amount;
pub(super) use heading::likeliest_task_field;

use super::imported::{Progress, title};
use crate::base::problem::Problem;
use crate::base::spelling::Mark;
use crate::base::words::{all_of, quoted};
use grid::Grid;

pub struct Table {
    title: String,
    /// Set for a workbook.
    pub sheet: Option<String>,
    delimiter: Option<u8>,
    grid: Grid,
    header_row: Option<usize>,
    first_data: usize,
    /// All different. After the first `width` come those of the columns that a dialect takes out of others.
    headings: Vec<String>,
    width: usize,
    dialect: Option<Dialect>,
    knows_headings: bool,
    /// Another sheet is plainly machines or tasks, and this one is not.
    pub is_aside: bool,
    notes: Vec<String>,
}

/// Whatever is not set here is guessed.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    pub holds: Option<Holds>,
    pub columns: Vec<ColumnChoice>,
    pub decimal: Option<Mark>,
    /// Otherwise a row that cannot be read stops the import.
    pub skips_bad_rows: bool,
    /// The tasks are meant to have no work.
    pub are_services: bool,
    /// The dialog has controls for these options, so its remedies name no flags.
    pub is_in_dialog: bool,
}

#[derive(Clone, Debug)]
pub struct ColumnChoice {
    /// Or the column's number, from 1.
    pub heading: String,
    pub field: String,
    pub unit: Option<String>,
}

/// `None` if the text is no table.
pub(super) fn from_text(
    name: &str,
    text: &str,
    dialects: &[Recognise],
    progress: Progress,
) -> Result<Option<Table>, Problem> {
    let Some((grid, delimiter)) = delimited::read(text, progress)? else { return Ok(None) };
    Ok(Table::new(title(name), None, Some(delimiter), grid, dialects))
}

/// One table for each sheet that has one.
pub(super) fn from_workbook(
    name: &str,
    bytes: &[u8],
    dialects: &[Recognise],
    progress: Progress,
) -> Result<Vec<Table>, Problem> {
    let mut tables = Vec::new();
    let mut others = Vec::new();
    for (sheet, grid) in
        workbook::read(bytes, progress)?.into_iter().filter(|(_, grid)| grid.rows().len() > 0)
    {
        match Table::new(title(name), Some(sheet.clone()), None, grid, dialects) {
            Some(table) => tables.push(table),
            None => others.push(quoted(&sheet)),
        }
    }
    let is_plain = |table: &Table| table.knows_headings && table.guess_holds().is_some();
    if tables.iter().any(is_plain) {
        tables.iter_mut().for_each(|table| table.is_aside = !is_plain(table));
    }
    let remedy = say!("Head the columns with words such as name, speed, price or work");
    let first = tables
        .first_mut()
        .ok_or_else(|| Problem::new(say!("the workbook"), say!("no sheet holds a table"), remedy))?;
    if !others.is_empty() {
        first.notes.push(say!(
            "Found no table on {count} other sheet: {sheets}."
                | "Found no table on {count} other sheets: {sheets}.",
            count = others.len(),
            sheets = all_of(&others)
        ));
    }
    Ok(tables)
}

impl Table {
    fn new(
        title: String,
        sheet: Option<String>,
        delimiter: Option<u8>,
        mut grid: Grid,
        dialects: &[Recognise],
    ) -> Option<Self> {
        let header = header::find(&grid)?;
        let (mut headings, has_units) = header::headings(&grid, &header);
        let mut notes = Vec::new();
        let above = header.row.unwrap_or(header.first_data);
        notes.extend((above > 0).then(|| {
            say!(
                "Passed over {count} row above the table." | "Passed over {count} rows above the table.",
                count = above
            )
        }));
        notes.extend(has_units.then(|| say!("Took the row under the header for its units.")));
        let header_row = header.row;
        let first_data = header.first_data + usize::from(has_units);
        let head = Head::new(&headings, &grid, header_row, first_data);
        let mut dialect = header_row.and_then(|_| dialects.iter().find_map(|recognise| recognise(&head)));
        let width = headings.len();
        if let Some(dialect) = &mut dialect {
            dialect.add_headings(&mut headings);
            dialect.remove_parts(&mut grid, first_data);
        }
        let knows_headings = header.known > 0 || dialect.is_some();
        Some(Self {
            title,
            sheet,
            delimiter,
            grid,
            header_row,
            first_data,
            headings,
            width,
            dialect,
            knows_headings,
            is_aside: false,
            notes,
        })
    }

    /// `None` if the user has to say.
    pub(super) fn holds(&self, options: &TableOptions) -> Option<Holds> {
        options.holds.or_else(|| if self.is_aside { Some(Holds::Nothing) } else { self.guess_holds() })
    }

    /// By its heading in any letter case, or by its number.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        let headings = &self.headings;
        let name = name.trim();
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < headings.len());
        let loosely = || headings.iter().position(|heading| heading.to_lowercase() == name.to_lowercase());
        headings.iter().position(|heading| heading == name).or_else(loosely).or_else(numbered)
    }

    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    pub(super) fn format(&self) -> String {
        self.dialect.as_ref().map_or_else(|| say!("a table"), |dialect| dialect.format.clone())
    }

    pub(super) fn is_log(&self) -> bool {
        self.dialect.as_ref().is_some_and(|dialect| dialect.is_log)
    }

    /// A dialect is of tasks, and the user may know better.
    fn dialect_for(&self, holds: Holds) -> Option<&Dialect> {
        self.dialect.as_ref().filter(|_| holds == Holds::Tasks)
    }

    /// Our own exports need no second thoughts about their numbers.
    fn is_export(&self) -> bool {
        let first: Vec<&str> = self.headings.iter().take(5).map(String::as_str).collect();
        matches!(first[..], ["name", "count", "work", "cores", ..] | ["name", "count", "speed", _, "cores"])
    }

    /// The first cells of a column that hold anything.
    fn samples(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.data()
            .take(header::SAMPLE_ROWS)
            .map(move |row| row.text(column))
            .filter(|text| !is_missing(text))
    }

    fn header(&self) -> Option<Row<'_>> {
        self.grid.rows().nth(self.header_row?)
    }

    fn data(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        self.grid.rows().skip(self.first_data)
    }

    fn place(&self, row: Row) -> String {
        if self.sheet.is_some() {
            say!("row {row}", row = row.line)
        } else {
            say!("line {line}", line = row.line)
        }
    }
}
