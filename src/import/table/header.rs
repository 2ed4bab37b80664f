//! Finds the header among a table's first rows.

use super::cells::{self, one_line};
use super::grid::{Grid, Row};
use super::heading;
use crate::base::sheet::unguarded;
use crate::base::spelling::{Dimension, Mark, Spelling};
use crate::base::words::shortened;
use std::collections::BTreeSet;

pub(super) const SAMPLE_ROWS: usize = 60;

pub(super) struct Header {
    /// `None` if the table begins with its data.
    pub row: Option<usize>,
    pub first_data: usize,
    pub width: usize,
    /// How many of the headings name a field.
    pub known: usize,
    /// How many of the first rows fit under it. With `known`, it says how well a delimiter works.
    pub even_rows: usize,
}

pub(in crate::import) fn is_amount(text: &str) -> bool {
    let dimensions = [Dimension::Work, Dimension::Price, Dimension::Speed, Dimension::Memory];
    let reads = |dimension| Spelling { dimension, unit: None, decimal: Some(Mark::Point) }.read(text).is_ok();
    text.len() < 40
        && text.contains(|letter: char| letter.is_ascii_digit())
        && dimensions.into_iter().any(reads)
}

/// `None` if the cells do not look like a table.
pub(super) fn find(grid: &Grid) -> Option<Header> {
    let rows: Vec<Row> = grid.rows().take(SAMPLE_ROWS).collect();
    let as_wide = |width: usize| rows.iter().filter(|row| row.width == width).count();
    let usual_width = rows.iter().map(|row| row.width).max_by_key(|&width| (as_wide(width), width))?;
    let has_amount = |row: &Row| row.filled().any(is_amount);
    let known = |row: &Row| {
        let known = row.filled().filter(|text| heading::is_known(text)).count();
        // One known word may be a title, or the name in a row of data.
        let is_doubtful =
            known == 1 && (has_amount(row) || (row.filled().count() == 1 && usual_width > row.width));
        if is_doubtful { 0 } else { known }
    };
    let (best, known) = rows.iter().map(known).enumerate().rev().max_by_key(|&(_, known)| known)?;
    if known > 0 {
        let width = rows[best].width;
        let even_rows = rows[best..].iter().filter(|row| row.width == width).count();
        return Some(Header { row: Some(best), first_data: best + 1, width, known, even_rows });
    }
    let first_data = rows.iter().position(|row| row.width >= usual_width && has_amount(row))?;
    let data = &rows[first_data..];
    let even_rows = data.iter().filter(|row| row.width == usual_width && has_amount(row)).count();
    let row = first_data.checked_sub(1).filter(|&above| rows[above].width >= usual_width);
    let width = row.map_or(usual_width, |row| rows[row].width);
    // Rows that hold numbers are not thrown away as a title.
    let first_data = if row.is_none() { rows.iter().position(has_amount)? } else { first_data };
    (even_rows * 3 >= data.len() * 2 && first_data <= 10).then_some(Header {
        row,
        first_data,
        width,
        known,
        even_rows,
    })
}

/// A different heading for each column, and whether the row under the header lent them its units.
pub(super) fn headings(grid: &Grid, header: &Header) -> (Vec<String>, bool) {
    let row = header.row.and_then(|row| grid.rows().nth(row));
    let is_units = |row: &Row| {
        let has_no_name = row.filled().count() > 1 || row.cell(0).text.is_empty();
        has_no_name && row.filled().all(|text| cells::is_missing(text) || heading::is_unit(bare(text)))
    };
    let units = row.and_then(|_| grid.rows().nth(header.first_data)).filter(is_units);
    let mut seen = BTreeSet::new();
    let heading = |column: usize| {
        let written = row.map_or("", |row| unguarded(row.cell(column).text));
        let is_verbatim = written.starts_with(heading::LABEL_PREFIX);
        let text = match units.map(|units| units.cell(column).text).filter(|unit| !cells::is_missing(unit)) {
            _ if written.is_empty() => say!("column {column}", column = column + 1),
            _ if is_verbatim => written.to_owned(),
            Some(unit) => format!("{} ({})", shortened(&one_line(written), 200), bare(unit)),
            None => shortened(&one_line(written), 200),
        };
        let is_new = seen.insert(if is_verbatim { text.clone() } else { text.to_lowercase() });
        if is_new { text } else { say!("{text} in column {number}", text, number = column + 1) }
    };
    ((0..header.width).map(heading).collect(), units.is_some())
}

fn bare(unit: &str) -> &str {
    unit.trim_matches(['(', ')', '[', ']'])
}
