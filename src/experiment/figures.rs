//! The figures of many runs as columns. Runs on different scenarios need not have the same ones.

use crate::base::measure::Measure;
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
    pub fn unite(columns: &mut Vec<Self>, more: Vec<Self>) {
        for column in more {
            if columns.iter().all(|known| known.key != column.key) {
                columns.push(column);
            }
        }
    }

    pub fn write(&self, value: Option<f64>, currency: &str) -> String {
        value.map_or_else(|| "–".into(), |value| self.measure.write(value, currency))
    }
}

impl Figures {
    pub fn get(&self, key: &str) -> Option<f64> {
        self.0.get(key).copied().flatten()
    }
}
