//! Sweeps: every combination of some values, over seeds and policies.

mod batches;
mod charts;
mod design;
pub mod factor;
mod recipe;
mod results;
pub mod rows;
mod settings;
mod statistics;
mod value;

pub use design::Design;
pub use recipe::Recipe;
pub use results::{Outcome, Results, Row};
pub use statistics::Spread;
pub use value::Value;

use super::{Budget, budget};
use crate::base::measure::Measure;
use crate::base::spelling::Mark;
use crate::scenario::field::text;
use crate::scenario::generate;
use rows::RowField;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What to run. The files in `static/sweeps/` hold one each, and so does the output of `--json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sweep {
    pub title: String,
    /// What to look for.
    pub summary: String,
    pub lab: String,
    /// All of the lab's, if empty.
    pub policies: Vec<String>,
    /// Makes each run's machines and tasks. Without it they are the scenario's.
    pub generator: Option<String>,
    /// Factors that are held at one value.
    pub set: BTreeMap<String, Value>,
    /// The first is the x axis, and the others split the lines.
    pub vary: Vec<Axis>,
    /// How many seeds, counted from 1, or how many batches; 1 if absent.
    pub seeds: Option<u32>,
    pub steps: Option<u64>,
    pub time_limit: Option<f64>,
    /// A run counts as finished at this milestone, such as its first planning round.
    pub milestones: Option<u32>,
    /// Adds the metric `seconds`, which varies from one time to the next.
    pub timed: bool,
    /// Allowed solving times. Each adds a metric `timeliness_N`, and implies `timed`.
    pub allowed: Vec<f64>,
    /// The keys of the metrics to keep, the first foremost. All, if empty.
    pub metrics: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Axis {
    pub name: String,
    pub values: Vec<Value>,
}

impl Sweep {
    pub fn budget(&self) -> Budget {
        Budget { steps: self.steps, time_limit: self.time_limit, milestones: self.milestones }
    }

    /// Replaces whatever the sweep said of this factor. An axis keeps its place.
    pub fn turn(&mut self, name: &str, values: Vec<Value>) {
        self.set.remove(name);
        let values = values.into_iter().map(|value| self.without_unit(name, value)).collect();
        match self.vary.iter_mut().find(|axis| axis.name == name) {
            Some(axis) => axis.values = values,
            None => self.vary.push(Axis { name: name.into(), values }),
        }
    }

    pub fn hold(&mut self, name: &str, value: Value) {
        self.vary.retain(|axis| axis.name != name);
        self.set.insert(name.into(), self.without_unit(name, value));
    }

    /// `2 min` as 120, where the factor has a unit. What is no amount is left for the factor to refuse.
    fn without_unit(&self, name: &str, value: Value) -> Value {
        let Value::Text(typed) = &value else { return value };
        let generator = self.generator.as_deref().and_then(|name| generate::find(name).ok());
        let amount = match RowField::parse(name) {
            Some(Ok(RowField { field, .. })) if field.is_number => {
                text::amount(typed, field.unit, Mark::Point)
            }
            _ if factor::find(&self.lab, generator, name).is_ok_and(|it| it.measure == Measure::Seconds) => {
                text::seconds(typed)
            }
            _ => return value,
        };
        amount.map_or(value, Value::Number)
    }

    /// Turns timing on, and keeps its figures even if the sweep lists its metrics.
    pub fn time(&mut self, allowed: Vec<f64>) {
        if !self.metrics.is_empty() && (allowed != self.allowed || !self.timed && allowed.is_empty()) {
            let keys = budget::timing(0.0, false, &allowed).into_iter().map(|metric| metric.key);
            self.metrics.retain(|key| key != budget::MEASURED_TIME && !key.starts_with("timeliness_"));
            self.metrics.extend(keys);
        }
        self.timed = true;
        self.allowed = allowed;
    }

    /// Of one combination, which counts the last axis fastest. The axes' values first, then those that are held.
    pub(super) fn values(&self, mut combination: usize) -> Vec<(&str, &Value)> {
        let mut values: Vec<_> = self.factors().collect();
        for (_, all) in values.iter_mut().rev() {
            let index = combination % all.len();
            combination /= all.len();
            *all = &all[index..];
        }
        values.into_iter().map(|(name, from_here)| (name, &from_here[0])).collect()
    }

    /// Every factor, with the values that it takes.
    pub fn factors(&self) -> impl Iterator<Item = (&str, &[Value])> {
        let varied = self.vary.iter().map(|axis| (axis.name.as_str(), axis.values.as_slice()));
        varied.chain(self.set.iter().map(|(name, value)| (name.as_str(), std::slice::from_ref(value))))
    }
}
