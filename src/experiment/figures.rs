//! The figures of many runs as columns. Runs on different scenarios need not have the same ones.

use crate::base::measure::Measure;
use crate::base::number::{self, equal, exact};
use crate::base::sheet::Sheet;
use crate::base::units::{Units, rounded};
use crate::picture::chart::Chart;
use crate::schedule::{Better, Metric};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A metric without its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub key: String,
    pub title: String,
    pub measure: Measure,
    pub better: Better,
}

/// One run's values, by key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures(BTreeMap<String, Option<f64>>);

impl Column {
    pub fn split(metrics: Vec<Metric>) -> (Vec<Self>, Figures) {
        let split = |Metric { key, title, measure, better, value }| {
            (Self { key: String::clone(&key), title, measure, better }, (key, value))
        };
        let (columns, values) = metrics.into_iter().map(split).unzip();
        (columns, Figures(values))
    }

    /// Adds those that are new.
    pub(super) fn unite(columns: &mut Vec<Self>, more: Vec<Self>) {
        for column in more {
            if columns.iter().all(|known| known.key != column.key) {
                columns.push(column);
            }
        }
    }

    /// The first line of a CSV whose lines begin with `first`, and go on with `Figures::end_line`.
    pub(super) fn header(first: &[&str], columns: &[Self]) -> Vec<String> {
        let fixed = [first, &["finished", "steps"]].concat();
        // A lab may have a metric by the name of a factor, such as `machines`.
        let keys = in_csv(columns)
            .map(|key| if fixed.contains(&key) { format!("metric_{key}") } else { key.into() });
        fixed.iter().map(|&name| name.into()).chain(keys).chain(["error".into()]).collect()
    }

    /// In the shortest form that keeps unequal values apart.
    pub(super) fn cells(&self, values: &[Option<f64>], currency: &str) -> Vec<Cell> {
        let is_time = self.measure == Measure::Seconds;
        let pairs = values.iter().flatten().map(|&value| if is_time { (value, 0.0) } else { (0.0, value) });
        let units = Units::telling_apart(currency, pairs);
        let tenths = |share: f64| rounded(100.0 * share, 1);
        // With both ends, so that a share looks like all or nothing only when it is.
        let mut shares: Vec<f64> = values.iter().flatten().copied().chain([0.0, 1.0]).collect();
        shares.sort_by(f64::total_cmp);
        let tenths_will_do =
            shares.windows(2).all(|two| equal(two[0], two[1]) || tenths(two[0]) != tenths(two[1]));
        let cell = |value: f64| {
            let text = match self.measure {
                Measure::Seconds => units.time(value),
                Measure::Share if tenths_will_do => format!("{}%", tenths(value)),
                Measure::Money => units.money(value),
                other => other.write(value, currency),
            };
            Cell { text, exact: Some(exact(value)), is_best: false }
        };
        values.iter().map(|value| value.map_or_else(|| "–".into(), cell)).collect()
    }
}

/// Every line has its steps already.
fn in_csv(columns: &[Column]) -> impl Iterator<Item = &str> {
    columns.iter().map(|column| column.key.as_str()).filter(|&key| key != "steps")
}

impl Figures {
    /// `ending` is whether the run finished, its steps, and why it was refused.
    pub(super) fn end_line(&self, sheet: &mut Sheet, columns: &[Column], ending: (bool, u64, Option<&str>)) {
        let (is_finished, steps, error) = ending;
        sheet.text(&is_finished.to_string());
        sheet.number(steps as f64);
        in_csv(columns).for_each(|key| sheet.number(self.get(key)));
        sheet.text(error.unwrap_or_default());
        sheet.end_row();
    }

    pub fn set(&mut self, key: &str, value: Option<f64>) {
        self.0.insert(key.into(), value);
    }

    pub fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied().flatten()
    }
}

/// A result in words, for a terminal or the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ResultTable {
    pub headline: String,
    pub columns: Vec<String>,
    /// How many columns come before the figures.
    pub heads: usize,
    pub rows: Vec<Vec<Cell>>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// A number with every digit.
    pub exact: Option<String>,
    pub is_best: bool,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), exact: None, is_best: false }
    }
}

impl ResultTable {
    /// With every digit, and no units.
    pub fn csv(&self) -> String {
        let mut sheet = Sheet::new(&self.columns);
        for row in &self.rows {
            for (index, cell) in row.iter().enumerate() {
                if index < self.heads {
                    sheet.text(&cell.text);
                } else {
                    sheet.number(cell.exact.as_deref().and_then(number::parse));
                }
            }
            sheet.end_row();
        }
        sheet.finish()
    }

    pub(super) fn add_column(&mut self, title: &str, cells: Vec<Cell>) {
        self.columns.push(title.into());
        self.rows.resize(cells.len(), Vec::new());
        self.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
}

/// Charts that are shown together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab<C = Chart> {
    pub title: String,
    pub charts: Vec<C>,
}
