//! CSV, TSV and pasted cells: finds the delimiter, and splits the text.

use super::aligned;
use super::grid::Grid;
use super::header::{self, Header};
use crate::base::problem::Problem;
use crate::import::imported::Progress;
use std::borrow::Cow;

/// Stands for a table of one column.
const NONE: u8 = 0x1f;
/// Of two that fit equally well, the later wins: a comma may also be part of a number.
const DELIMITERS: [u8; 6] = [b' ', b'|', b',', NONE, b';', b'\t'];
const SAMPLE_BYTES: usize = 200_000;

/// The cells and their delimiter, or `None` if no delimiter makes a table of the text.
pub(super) fn read(text: &str, progress: Progress) -> Result<Option<(Grid, u8)>, Problem> {
    // JSON under a comment has commas and the word "name" too.
    if text.lines().take(10).any(|line| line.trim() == "{" || line.starts_with("{\"")) {
        return Ok(None);
    }
    let first_line = text.lines().next().unwrap_or_default();
    if let Some(stated) = stated_delimiter(first_line) {
        return Ok(Some((split(&text[first_line.len()..], stated, usize::MAX, progress)?, stated)));
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let guess = guess_delimiter(sample);
    if let Some(columns) = aligned::Columns::find(sample).filter(|columns| is_better(columns, sample, &guess))
    {
        return Ok(Some((columns.split(text, usize::MAX, progress)?, b' ')));
    }
    let Some((delimiter, _)) = guess else {
        // A table that is too wide fits no delimiter, and should be told that.
        let fault = b",;\t".iter().find_map(|&delimiter| split(sample, delimiter, 1, &|_| {}).err());
        return fault.map_or(Ok(None), Err);
    };
    Ok(Some((split(text, delimiter, usize::MAX, progress)?, delimiter)))
}

/// Columns that are lined up win if as large a share of their headings is known.
fn is_better(columns: &aligned::Columns, sample: &str, rival: &Option<(u8, Header)>) -> bool {
    let grid = columns.split(sample, header::SAMPLE_ROWS, &|_| {});
    match (grid.ok().and_then(|grid| header::find(&grid)), rival) {
        _ if columns.is_ruled => true,
        (None, _) => false,
        (Some(own), None) => own.row.is_some(),
        (Some(own), Some((_, other))) => {
            own.row.is_some() && own.known * other.width >= other.known * own.width
        }
    }
}

/// Excel's `sep=;`, which it may have quoted or padded on saving again.
fn stated_delimiter(line: &str) -> Option<u8> {
    let line = line.trim_start_matches([' ', '"']).as_bytes();
    line.get(..4).filter(|start| start.eq_ignore_ascii_case(b"sep="))?;
    line.get(4).copied().filter(|&byte| byte.is_ascii() && byte != b'"')
}

fn guess_delimiter(sample: &str) -> Option<(u8, Header)> {
    let fit = |delimiter: u8| {
        let grid = split(sample, delimiter, header::SAMPLE_ROWS, &|_| {}).ok()?;
        let header = header::find(&grid)?;
        // Any sentence splits at its spaces.
        let is_prose = delimiter == b' ' && (header.known < 2 || header.even_rows * 2 <= grid.rows().len());
        // 9001,30 could be one number, but not under two headings.
        let mut heading = header.row.and_then(|row| grid.rows().nth(row)).map(|row| row.text(0)).into_iter();
        let is_unsplit = header.width == 1 && header.known == 0 && heading.any(|text| text.contains(','));
        (!is_prose && !is_unsplit).then_some((delimiter, header))
    };
    let merit = |(delimiter, header): &(u8, Header)| {
        (*delimiter != b' ' || !sample.contains(['\t', ';', ',']), header.known, header.even_rows)
    };
    DELIMITERS.into_iter().filter_map(fit).max_by_key(merit)
}

/// The next cell of a record. People type a space after the comma in `a, "b, c"`, which by the rules of CSV makes
/// two cells of the second.
fn next_cell<'a>(pieces: &mut impl Iterator<Item = &'a str>, delimiter: u8) -> Option<Cow<'a, str>> {
    let first = pieces.next()?;
    if !(first.starts_with(char::is_whitespace) && first.trim_start().starts_with('"')) {
        return Some(first.into());
    }
    let mut cell = first.trim_start().to_owned();
    let mut quotes = cell.matches('"').count();
    while let Some(piece) = (quotes % 2 == 1).then(|| pieces.next()).flatten() {
        quotes += piece.matches('"').count();
        cell.push(delimiter.into());
        cell += piece;
    }
    let inside = cell[1..].trim_end().strip_suffix('"').map(|inside| inside.replace("\"\"", "\""));
    Some(inside.unwrap_or(cell).into())
}

fn split(text: &str, delimiter: u8, most_rows: usize, progress: Progress) -> Result<Grid, Problem> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut grid = Grid::default();
    let mut record = csv::StringRecord::new();
    let unreadable =
        |error: csv::Error| Problem::new(say!("the table"), error.to_string(), say!("Save it again as CSV"));
    while grid.rows().len() < most_rows && reader.read_record(&mut record).map_err(unreadable)? {
        let Some(position) = record.position() else { continue };
        // The rule under the header of a Markdown table.
        if delimiter == b'|' && record.as_slice().chars().all(|letter| "-: ".contains(letter)) {
            continue;
        }
        let mut pieces = record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty());
        for (column, cell) in std::iter::from_fn(|| next_cell(&mut pieces, delimiter)).enumerate() {
            grid.put(column, &cell, false)?;
        }
        // A record's position is before the empty lines that lead up to it.
        let empty_lines =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        let line = position.line() as usize + empty_lines;
        let is_last = most_rows == usize::MAX && reader.position().byte() as usize == text.len();
        if is_last && swallowed_the_rest(&record, &text[position.byte() as usize..], delimiter) {
            let remedy = say!("Close it, and write a quote inside a cell twice");
            return Err(Problem::new(
                say!("line {line}", line),
                say!("a quote opens here and never closes"),
                remedy,
            ));
        }
        grid.end_row(line as u32)?;
        if position.record() % 8192 == 8191 {
            progress(position.byte() as f64 / text.len() as f64);
        }
    }
    Ok(grid)
}

fn swallowed_the_rest(record: &csv::StringRecord, written: &str, delimiter: u8) -> bool {
    let last = record.iter().next_back().unwrap_or_default();
    last.contains(['\n', delimiter.into()]) && written.matches('"').count() % 2 == 1
}
