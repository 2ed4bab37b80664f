//! CSV, TSV and pasted cells: finds the delimiter, and splits the text.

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
    let (text, delimiter) = match stated_delimiter(first_line) {
        Some(stated) => (&text[first_line.len()..], Some(stated)),
        None => (text, guess_delimiter(text)),
    };
    let Some(delimiter) = delimiter else {
        // A table that is too wide fits no delimiter, and should be told that.
        let fault = b",;\t".iter().find_map(|&delimiter| split(first_line, delimiter, 1, &|_| {}).err());
        return fault.map_or(Ok(None), Err);
    };
    let (text, unclosed) = tidy_quotes(text, delimiter);
    if let Some(line) = unclosed {
        let remedy = say!("Close it, and write a quote inside a cell twice");
        return Err(Problem::new(
            say!("line {line}", line),
            say!("a quote opens here and never closes"),
            remedy,
        ));
    }
    Ok(Some((split(&text, delimiter, usize::MAX, progress)?, delimiter)))
}

/// Excel's `sep=;`, which it may have quoted or padded on saving again.
fn stated_delimiter(line: &str) -> Option<u8> {
    let line = line.trim_start_matches([' ', '"']).as_bytes();
    line.get(..4).filter(|start| start.eq_ignore_ascii_case(b"sep="))?;
    line.get(4).copied().filter(|&byte| byte.is_ascii() && byte != b'"')
}

fn guess_delimiter(text: &str) -> Option<u8> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let fit = |delimiter: u8| {
        let grid = split(&tidy_quotes(sample, delimiter).0, delimiter, header::SAMPLE_ROWS, &|_| {}).ok()?;
        let Header { known, even_rows, .. } = header::find(&grid)?;
        // Any sentence splits at its spaces.
        let is_prose = delimiter == b' ' && (known < 2 || even_rows * 2 <= grid.rows().len());
        (!is_prose).then_some((
            (delimiter != b' ' || !sample.contains(['\t', ';', ',']), known, even_rows),
            delimiter,
        ))
    };
    DELIMITERS.into_iter().filter_map(fit).max_by_key(|&(fit, _)| fit).map(|(_, delimiter)| delimiter)
}

/// Drops the spaces before an opening quote, which would make it an ordinary letter, and finds the line of
/// a quote that never closes, which would swallow the rows after it.
fn tidy_quotes(text: &str, delimiter: u8) -> (Cow<'_, str>, Option<usize>) {
    if !text.contains('"') {
        return (text.into(), None);
    }
    let mut tidy = String::with_capacity(text.len());
    let mut line = 1;
    let mut cell_start = 0;
    let mut is_blank = true;
    let mut opened_at = None;
    let mut has_just_closed = None;
    for letter in text.chars() {
        let reopens = has_just_closed.take();
        match letter {
            '"' if opened_at.is_some() => has_just_closed = opened_at.take(),
            '"' if reopens.is_some() => opened_at = reopens,
            '"' if is_blank => {
                tidy.truncate(cell_start);
                opened_at = Some(line);
            }
            _ => {}
        }
        tidy.push(letter);
        line += usize::from(letter == '\n');
        is_blank &= letter.is_whitespace();
        if opened_at.is_none() && (letter == '\n' || letter == char::from(delimiter)) {
            cell_start = tidy.len();
            is_blank = true;
        }
    }
    (tidy.into(), opened_at)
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
        for (column, cell) in record.iter().filter(|cell| delimiter != b' ' || !cell.is_empty()).enumerate() {
            grid.put(column, cell, false)?;
        }
        // A record's position is before the empty lines that lead up to it.
        let empty_lines =
            text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
        grid.end_row(position.line() as u32 + empty_lines as u32)?;
        if position.record() % 8192 == 8191 {
            progress(position.byte() as f64 / text.len() as f64);
        }
    }
    Ok(grid)
}
