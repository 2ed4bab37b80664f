//! Rows of trimmed cells, packed into one string. Empty rows are left out.

use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::words::grouped;
use std::collections::BTreeSet;

const MOST_COLUMNS: usize = 2_000;
const MOST_CELLS: usize = 24_000_000;
/// Room for a title and a header as well.
const MOST_ROWS: usize = limits::TASKS + 100;
/// Marks a cell that a workbook stored as a number.
const IS_NUMBER: u32 = 1 << 31;

#[derive(Default)]
pub(super) struct Grid {
    text: String,
    /// Where each cell ends in the text, with `IS_NUMBER`.
    cells: Vec<u32>,
    rows: Vec<Span>,
    /// The first cell of the row that is being made.
    open_row: usize,
    /// By column, those in which a workbook shows its numbers.
    pub currencies: BTreeSet<(usize, String)>,
}

/// A row's place among the cells, and its line in the file.
#[derive(Clone, Copy)]
struct Span {
    first: u32,
    width: u32,
    line: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell<'a> {
    pub text: &'a str,
    pub is_number: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    grid: &'a Grid,
    first: usize,
    /// Up to its last cell that is not empty.
    pub width: usize,
    pub line: u32,
}

fn too_many(cause: String) -> Problem {
    Problem::new(say!("the table"), cause, say!("Leave out what is not needed, or split it"))
}

impl Grid {
    /// Sets a cell of the row that is being made. Columns come in rising order.
    pub(super) fn put(&mut self, column: usize, text: &str, is_number: bool) -> Result<(), Problem> {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{200b}');
        if text.is_empty() {
            return Ok(());
        }
        let index = self.open_row.saturating_add(column);
        if column >= MOST_COLUMNS {
            return Err(too_many(say!(
                "it has more than the limit of {limit} columns",
                limit = grouped(MOST_COLUMNS)
            )));
        } else if index >= MOST_CELLS {
            return Err(too_many(say!(
                "it has more than the limit of {limit} cells",
                limit = grouped(MOST_CELLS)
            )));
        } else if self.text.len() + text.len() > limits::FILE_BYTES {
            return Err(crate::base::bytes::too_large());
        } else if index < self.cells.len() {
            return Err(Problem::new(
                say!("the table"),
                say!("its cells are out of order"),
                say!("Save it again"),
            ));
        }
        self.cells.resize(index, self.text.len() as u32);
        self.text.push_str(text);
        self.cells.push(self.text.len() as u32 | if is_number { IS_NUMBER } else { 0 });
        Ok(())
    }

    pub(super) fn end_row(&mut self, line: u32) -> Result<(), Problem> {
        let first = std::mem::replace(&mut self.open_row, self.cells.len());
        if self.cells.len() > first {
            self.rows.push(Span { first: first as u32, width: (self.cells.len() - first) as u32, line });
        }
        if self.rows.len() > MOST_ROWS {
            Err(too_many(say!("it has more than the limit of {limit} rows", limit = grouped(limits::TASKS))))
        } else {
            Ok(())
        }
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.text.len() + 4 * self.cells.len()
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        self.rows.iter().map(|&span| self.row(span))
    }

    fn row(&self, Span { first, width, line }: Span) -> Row<'_> {
        Row { grid: self, first: first as usize, width: width as usize, line }
    }

    pub(super) fn remove_rows(&mut self, goes: impl Fn(Row) -> bool) {
        self.rows = self.rows.iter().copied().filter(|&span| !goes(self.row(span))).collect();
    }

    pub(super) fn has_line_break(&self) -> bool {
        self.text.contains('\n')
    }
}

impl<'a> Row<'a> {
    pub(super) fn cell(self, column: usize) -> Cell<'a> {
        if column >= self.width {
            return Cell::default();
        }
        let cells = &self.grid.cells;
        let end = |index: usize| (cells[index] & !IS_NUMBER) as usize;
        let index = self.first + column;
        let start = index.checked_sub(1).map_or(0, end);
        Cell { text: &self.grid.text[start..end(index)], is_number: cells[index] & IS_NUMBER != 0 }
    }

    pub(crate) fn text(self, column: usize) -> &'a str {
        self.cell(column).text
    }

    pub(super) fn texts(self) -> impl Iterator<Item = &'a str> {
        (0..self.width).map(move |column| self.cell(column).text)
    }

    pub(super) fn filled(self) -> impl Iterator<Item = &'a str> {
        self.texts().filter(|text| !text.is_empty())
    }
}
