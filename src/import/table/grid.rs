//! Rows of trimmed cells, packed into one string. Empty rows are left out.

use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::words::grouped;

const MOST_COLUMNS: usize = 2_000;
const MOST_CELLS: usize = 24_000_000;
/// Room for a title and a header as well.
const MOST_ROWS: usize = limits::TASKS + 100;

#[derive(Default)]
pub(super) struct Grid {
    text: String,
    /// Where each cell ends in the text, and whether a workbook stored it as a number.
    cells: Vec<(u32, bool)>,
    /// Where each row ends in the cells, and its line in the file.
    rows: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cell<'a> {
    pub text: &'a str,
    pub is_number: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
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
    fn row_start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.rows[before].0 as usize)
    }

    /// Sets a cell of the row that is being made. Columns come in rising order.
    pub(super) fn put(&mut self, column: usize, text: &str, is_number: bool) -> Result<(), Problem> {
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{200b}');
        if text.is_empty() {
            return Ok(());
        }
        let index = self.row_start(self.rows.len()).saturating_add(column);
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
        self.cells.resize(index, (self.text.len() as u32, false));
        self.text.push_str(text);
        self.cells.push((self.text.len() as u32, is_number));
        Ok(())
    }

    pub(super) fn end_row(&mut self, line: u32) -> Result<(), Problem> {
        if self.cells.len() > self.row_start(self.rows.len()) {
            self.rows.push((self.cells.len() as u32, line));
        }
        if self.rows.len() > MOST_ROWS {
            Err(too_many(say!("it has more than the limit of {limit} rows", limit = grouped(limits::TASKS))))
        } else {
            Ok(())
        }
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.text.len() + 8 * self.cells.len()
    }

    pub(super) fn rows(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + ExactSizeIterator + Clone {
        self.rows.iter().enumerate().map(|(index, &(end, line))| {
            let first = self.row_start(index);
            Row { grid: self, first, width: end as usize - first, line }
        })
    }
}

impl<'a> Row<'a> {
    pub(super) fn cell(self, column: usize) -> Cell<'a> {
        if column >= self.width {
            return Cell::default();
        }
        let cells = &self.grid.cells;
        let index = self.first + column;
        let start = index.checked_sub(1).map_or(0, |before| cells[before].0 as usize);
        Cell { text: &self.grid.text[start..cells[index].0 as usize], is_number: cells[index].1 }
    }

    pub(super) fn texts(self) -> impl Iterator<Item = &'a str> {
        (0..self.width).map(move |column| self.cell(column).text)
    }

    pub(super) fn filled(self) -> impl Iterator<Item = &'a str> {
        self.texts().filter(|text| !text.is_empty())
    }
}
