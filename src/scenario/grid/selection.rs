//! The cursor, the range that is stretched to it, and the rows that are ticked.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Duplicate, delete and open.
const BUTTONS: usize = 3;

/// `row` is a position in the view. Column 0 is the row's tick box; then come the fields, then its buttons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Up(usize),
    Down(usize),
    Left,
    Right,
    /// These two pass through the fields alone, from one row into the next.
    Next,
    Previous,
    RowStart,
    RowEnd,
    First,
    Last,
}

#[derive(Default)]
pub struct Selection {
    rows: usize,
    fields: usize,
    cursor: Option<Cell>,
    /// The corner of the range that lies opposite the cursor.
    anchor: Option<Cell>,
    ticked: BTreeSet<usize>,
    last_ticked: Option<usize>,
}

impl Selection {
    pub fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    /// With `stretches`, a range reaches from where the cursor first was.
    pub fn place(&mut self, cell: Cell, stretches: bool) {
        if cell.row >= self.rows || Some(cell) == self.cursor {
            return;
        }
        if stretches {
            self.ticked.clear();
            self.anchor = self.anchor.or(self.cursor).filter(|&anchor| anchor != cell);
        } else if cell.column == 0 {
            self.tick_range();
        } else {
            self.anchor = None;
        }
        self.cursor = Some(cell);
    }

    /// Returns whether there was anywhere to go.
    pub fn go(&mut self, step: Move, stretches: bool) -> bool {
        let Some(Cell { row, column }) = self.cursor else { return false };
        let last_row = self.rows - 1;
        let columns = if stretches { 1..=self.fields } else { 0..=self.fields + BUTTONS };
        let (row, column) = match step {
            Move::Up(rows) => (row.saturating_sub(rows), column),
            Move::Down(rows) => (row.saturating_add(rows).min(last_row), column),
            Move::Left if column > *columns.start() => (row, column - 1),
            Move::Right if column < *columns.end() => (row, column + 1),
            Move::Next if column < self.fields => (row, column + 1),
            Move::Next if row < last_row => (row + 1, 1),
            Move::Previous if column > 1 => (row, self.fields.min(column - 1)),
            Move::Previous if row > 0 => (row - 1, self.fields),
            Move::Left | Move::Right | Move::Next | Move::Previous => return false,
            Move::RowStart => (row, 1),
            Move::RowEnd => (row, self.fields),
            Move::First => (0, 1),
            Move::Last => (last_row, self.fields),
        };
        if !stretches && column > 0 {
            self.anchor = None;
        }
        self.place(Cell { row, column }, stretches);
        true
    }

    /// Ticks the row, or unticks it. With `spans`, so too those between it and the one that was ticked last.
    pub fn tick(&mut self, row: usize, spans: bool) {
        self.tick_range();
        let is_on = !self.ticked.contains(&row);
        let from = self.last_ticked.replace(row).filter(|_| spans).unwrap_or(row);
        for row in (from.min(row)..=from.max(row)).take_while(|&row| row < self.rows) {
            if is_on {
                self.ticked.insert(row);
            } else {
                self.ticked.remove(&row);
            }
        }
    }

    pub fn tick_all(&mut self) {
        self.anchor = None;
        self.ticked = (0..self.rows).collect();
    }

    pub fn collapse(&mut self) {
        self.anchor = None;
    }

    /// Leaves only the cursor, and returns whether there was more.
    pub fn clear(&mut self) -> bool {
        let had_ticks = !std::mem::take(&mut self.ticked).is_empty();
        self.anchor.take().is_some() || had_ticks
    }

    fn tick_range(&mut self) {
        self.ticked.extend(self.range_rows().into_iter().flatten());
        self.anchor = None;
    }

    /// The rows and the columns of a range of several cells. One that begins at a tick box has every field.
    pub fn range(&self) -> Option<[RangeInclusive<usize>; 2]> {
        let (anchor, cursor) = self.anchor.zip(self.cursor)?;
        let [left, right] = [anchor.column.min(cursor.column), anchor.column.max(cursor.column)];
        let columns =
            if left == 0 { 1..=self.fields } else { left.min(self.fields)..=right.min(self.fields) };
        Some([anchor.row.min(cursor.row)..=anchor.row.max(cursor.row), columns])
    }

    /// A range selects its rows once it has several.
    fn range_rows(&self) -> Option<RangeInclusive<usize>> {
        self.range().map(|[rows, _]| rows).filter(|rows| rows.start() < rows.end())
    }

    pub fn has_row(&self, row: usize) -> bool {
        self.ticked.contains(&row) || self.range_rows().is_some_and(|rows| rows.contains(&row))
    }

    pub fn row_count(&self) -> usize {
        self.range_rows().map_or(self.ticked.len(), Iterator::count)
    }

    /// From the top.
    pub fn rows(&self) -> Vec<usize> {
        self.range_rows().map_or_else(|| self.ticked.iter().copied().collect(), Iterator::collect)
    }

    pub(super) fn set_fields(&mut self, fields: usize) {
        self.tick_range();
        self.fields = fields;
        self.cursor = self.cursor.map(|cell| Cell { column: cell.column.min(fields), ..cell });
    }

    /// Follows the rows into a new view. The cursor of a row that is gone stays at its height.
    pub(super) fn carry(&mut self, rows: usize, moved: &dyn Fn(usize) -> Option<usize>) {
        self.tick_range();
        self.rows = rows;
        self.ticked = self.ticked.iter().filter_map(|&row| moved(row)).collect();
        self.last_ticked = None;
        let follow = |cell: Cell| Cell { row: moved(cell.row).unwrap_or(cell.row.min(rows - 1)), ..cell };
        self.cursor = self.cursor.filter(|_| rows > 0).map(follow);
    }
}
