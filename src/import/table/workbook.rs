//! The sheets of an xlsx workbook. Its size has been checked as a zip.

use super::grid::Grid;
use crate::base::problem::Problem;
use crate::base::spelling::split_currency;
use crate::base::words::shortened;
use crate::base::{bytes, limits, number};
use crate::import::imported::Progress;
use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use std::borrow::Cow;
use std::io::Cursor;

const MOST_SHEETS: usize = 100;

fn unreadable(error: XlsxError) -> Problem {
    let cause = say!("it cannot be read: {cause}", cause = shortened(&error.to_string(), 200));
    Problem::new(say!("the workbook"), cause, say!("Save it again as xlsx or CSV"))
}

/// The visible sheets, by name.
pub(super) fn read(bytes: &[u8], progress: Progress) -> Result<Vec<(String, Grid)>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    if names.len() > MOST_SHEETS {
        let cause = say!("it has more than the limit of {most_sheets} sheets", most_sheets = MOST_SHEETS);
        return Err(Problem::new(
            say!("the workbook"),
            cause,
            say!("Save the ones that you need in another"),
        ));
    }
    let mut grids = Vec::new();
    let mut room = 2 * limits::FILE_BYTES;
    for (index, name) in names.iter().enumerate() {
        // Cell by cell: a whole range would take memory for every cell between two far corners.
        let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
        let mut grid = Grid::default();
        let mut line = 0;
        let last_row = cells.dimensions().end.0.max(1);
        let currencies: Vec<Option<String>> =
            cells.styles().iter().map(|style| currency(&style.number_format.as_ref()?.format_code)).collect();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            if row.saturating_add(1) != line {
                grid.end_row(line)?;
                line = row.saturating_add(1);
                if line % 8192 == 0 {
                    progress(
                        (index as f64 + (f64::from(row) / f64::from(last_row)).min(1.0)) / names.len() as f64,
                    );
                }
            }
            let value = cell.get_value();
            let is_number = matches!(value, DataRef::Float(_) | DataRef::Int(_));
            grid.put(column as usize, &text(value), is_number)?;
            let currency = currencies.get(style).filter(|_| is_number).cloned().flatten();
            grid.currencies.extend(currency.map(|currency| (column as usize, currency)));
        }
        grid.end_row(line)?;
        room = room.checked_sub(grid.bytes()).ok_or_else(bytes::too_large)?;
        grids.push((name.clone(), grid));
    }
    Ok(grids)
}

/// The currency in a number format: `[$€-407]`, `[$CHF]`, `"€"` or a bare sign. `[$-407]` is only a language.
fn currency(format: &str) -> Option<String> {
    let stated = format.split("[$").skip(1).filter_map(|rest| rest.split(['-', ']']).next());
    if let Some(stated) = stated.map(str::trim).find(|stated| !stated.is_empty()) {
        return Some(split_currency(stated).0.map_or_else(|| shortened(stated, 12), str::to_owned));
    }
    let outside_brackets = format.split('[').map(|part| part.rsplit(']').next().unwrap_or_default());
    let shown = outside_brackets.collect::<String>().replace('\\', "");
    shown.char_indices().find_map(|(at, _)| split_currency(&shown[at..]).0).map(str::to_owned)
}

fn text<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(whole) => whole.to_string().into(),
        DataRef::Float(amount) => number::exact(*amount).into(),
        DataRef::Bool(truth) => truth.to_string().into(),
        DataRef::DateTime(time) => time_text(time).into(),
        DataRef::Error(error) => error.to_string().into(),
    }
}

/// A workbook counts in days. Nobody means a date in 1900, so a small number is a length of time.
fn time_text(time: &ExcelDateTime) -> String {
    const YEAR_10000: f64 = 2_958_466.0;
    let days = time.as_f64();
    if time.is_duration() || !(366.0..YEAR_10000).contains(&days) {
        return verbatim!(format!("{} ms", number::exact((days * 86_400_000.0).round())));
    }
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    match (hour, minute, second, milli) {
        (0, 0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
        (.., 0) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
        _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}"),
    }
}
