//! Says what was understood of each column, with its cells before and after.

use super::Table;
use super::cells::{is_missing, one_line};
use super::column::{Column, find};
use super::date::between;
use super::field::{Holds, Shape};
use super::grid::Row;
use crate::base::spelling::{Dimension, Unit};
use crate::base::units::significant;
use crate::base::words::{first_of, quoted, shortened};

const ROWS_SEARCHED: usize = 2_000;
const MOST_HEADINGS_NAMED: usize = 8;

/// A cell as it is written and, if it is a number, as it is read.
struct Sample {
    before: String,
    after: Option<String>,
    /// Whether the number stays as it is.
    is_same: bool,
    unit: Option<&'static Unit>,
}

impl Table {
    /// The earliest arrival that is a date, or in a log the earliest of any kind.
    pub(in crate::import) fn origin(&self, holds: Holds, columns: &[Column]) -> Option<f64> {
        let is_log = holds == Holds::Tasks && self.is_log();
        let arrival = find(columns, "arrival")?;
        let values = self.data().filter_map(|row| arrival.value(row).ok()?);
        values.filter(|value| value.is_date || is_log).map(|value| value.amount.value).reduce(f64::min)
    }

    fn preview<'a>(&'a self, column: &'a Column, origin: Option<f64>) -> impl Iterator<Item = Sample> + 'a {
        let rows = self.data().take(ROWS_SEARCHED).filter(|row| !row.text(column.index).is_empty());
        rows.map(move |row| sample(column, row, origin))
    }

    /// The column's first few cells, each with the number that it gives where that looks different.
    pub(in crate::import) fn first_cells(&self, column: &Column, origin: Option<f64>) -> Vec<String> {
        let show = |Sample { before, after, is_same, .. }| match after
            .filter(|after| !is_same && *after != before)
        {
            Some(after) => format!("{before} → {after}"),
            None => before,
        };
        self.preview(column, origin).take(3).map(show).collect()
    }

    /// A line for each field, for the command line, where there is no preview.
    pub(super) fn describe(&self, columns: &[Column], origin: Option<f64>) -> Vec<String> {
        let own_field = |column: &Column| {
            let heading = quoted(&column.heading);
            let field = column.field.name;
            let mut samples = self.preview(column, origin).filter(|sample| !is_missing(&sample.before));
            let with_number = self.preview(column, origin).find(|sample| sample.after.is_some());
            let Some(Sample { before, after, unit, .. }) = with_number.or_else(|| samples.next()) else {
                return say!("Column {heading} is read as {field}, and is empty.", heading, field);
            };
            match (after, unit) {
                (Some(after), Some(unit)) => {
                    say!(
                        "Column {heading} is read as {field} ({unit}): {before} → {after}.",
                        heading,
                        field,
                        unit = unit.name,
                        before,
                        after
                    )
                }
                (Some(after), None) => say!(
                    "Column {heading} is read as {field}: {before} → {after}.",
                    heading,
                    field,
                    before,
                    after
                ),
                (None, _) => say!("Column {heading} is read as {field}: {before}.", heading, field, before),
            }
        };
        let of_shape = |shape: Shape| columns.iter().filter(move |column| column.field.shape == shape);
        let named = |shape: Shape| {
            let headings = of_shape(shape).take(MOST_HEADINGS_NAMED).map(|column| quoted(&column.heading));
            of_shape(shape).next().map(|_| first_of(headings, of_shape(shape).count()))
        };
        let fields = columns.iter().filter(|column| !column.field.is_shared());
        let mut lines: Vec<String> =
            fields.chain(of_shape(Shape::TimeOn).take(MOST_HEADINGS_NAMED)).map(own_field).collect();
        lines.extend(named(Shape::Label).map(|columns| say!("Kept as labels: {columns}.", columns)));
        lines.extend(named(Shape::Ignored).map(|columns| say!("Ignored: {columns}.", columns)));
        lines
    }
}

fn sample(column: &Column, row: Row, origin: Option<f64>) -> Sample {
    let text = row.text(column.index);
    let before = shortened(&one_line(text), 28);
    let as_written = |before| Sample { before, after: None, is_same: true, unit: None };
    let value = column.field.dimension().and_then(|dimension| Some((dimension, column.value(row).ok()??)));
    let Some((dimension, value)) = value else { return as_written(before) };
    let is_on_clock =
        column.field.shape == Shape::Moment && (value.is_date || column.field.name != "deadline");
    let number = match origin.filter(|_| is_on_clock) {
        Some(origin) => between(origin, value.amount.value),
        None if value.is_date => return as_written(before),
        None => value.amount.value,
    };
    let stated = value.amount.unit.or(column.meaning.unit);
    let is_clock = text.contains(':');
    let is_seconds = dimension == Dimension::Work
        && (is_clock || stated.is_some_and(|unit| Some(unit) != dimension.units().first()));
    let own = if is_seconds { Dimension::Time } else { dimension }.units().first();
    let digits = significant(number, 6).replace(',', "");
    // A bare speed or work is in whatever unit suits the other.
    let is_vague = stated.is_none() && !is_seconds && matches!(dimension, Dimension::Speed | Dimension::Work);
    let shown = own.filter(|_| !is_vague && !matches!(dimension, Dimension::Share | Dimension::Cores));
    Sample {
        is_same: crate::base::number::parse(text) == Some(number),
        after: Some(shown.map_or_else(|| digits.clone(), |unit| format!("{digits} {}", unit.name))),
        unit: stated.or(shown).filter(|_| !is_clock && !value.is_date),
        before,
    }
}
