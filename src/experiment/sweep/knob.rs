//! What a sweep can turn: a generator's parameters, a log's batches, the cluster, and a lab's settings.

use super::{Value, settings};
use crate::base::measure::Measure;
use crate::base::number::exact;
use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};
use crate::scenario::generate::{Generator, Parameter};
use serde::{Deserialize, Serialize};

pub const BATCH_SIZE: &str = "batch_size";
pub const BATCH: &str = "batch";
pub const WINDOW: &str = "window";
pub const CLUSTER: &str = "cluster";
pub const SINGLE_CORE: &str = "single_core";

/// Any one of these makes a sweep run on batches of the scenario's tasks.
pub const OF_BATCHES: [&str; 3] = [BATCH_SIZE, BATCH, WINDOW];

/// Name, title, measure, and values worth trying.
pub(super) type Listing = (&'static str, &'static str, Measure, &'static str);

const OF_LOGS: [Listing; 3] = [
    (BATCH_SIZE, "Tasks in the batch", Measure::Count, "1..8"),
    (BATCH, "Batch number", Measure::Count, "1..20"),
    (WINDOW, "Batch window", Measure::Seconds, "50, 500"),
];

const OF_ANY: [Listing; 2] = [
    (CLUSTER, "Cluster", Measure::Number, "own, cloud-13, cloud-46"),
    (SINGLE_CORE, "One core a task", Measure::Number, "false, true"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knob {
    pub name: String,
    pub title: String,
    pub measure: Measure,
    /// Values worth trying, as they are typed.
    pub suggestion: String,
}

impl Knob {
    fn listed(&(name, title, measure, suggestion): &Listing) -> Self {
        Self { name: name.into(), title: title.into(), measure, suggestion: suggestion.into() }
    }

    pub fn unlisted(name: &str) -> Self {
        Self { name: name.into(), title: name.into(), measure: Measure::Number, suggestion: String::new() }
    }

    fn generated(parameter: &Parameter) -> Self {
        let Parameter { name, title, measure, default, least, most } = *parameter;
        let mut values = match measure {
            Measure::Share => [0.0, 0.25, 0.5, 0.75, 1.0],
            _ if default == 0.0 => [0.0, 1.0, 2.0, 3.0, 4.0],
            _ => [0.5, 0.75, 1.0, 1.5, 2.0].map(|factor| (default * factor * 1e6).round() / 1e6),
        }
        .map(|value| exact(if measure == Measure::Count { value.round() } else { value }.clamp(least, most)))
        .to_vec();
        values.dedup();
        Self { name: name.into(), title: title.into(), measure, suggestion: values.join(", ") }
    }

    pub fn write(&self, value: &Value) -> String {
        match (value, self.measure) {
            (Value::Number(share), Measure::Share) => Measure::Share.write(*share, ""),
            (Value::Number(seconds), Measure::Seconds) => format!("{} s", exact(*seconds)),
            _ => value.to_string(),
        }
    }

    /// The value as part of a line's name. A word speaks for itself, and a number does not.
    pub fn label(&self, value: &Value) -> String {
        match value {
            Value::Text(text) => text.clone(),
            Value::Switch(is_on) => format!("{} {}", self.title, if *is_on { "on" } else { "off" }),
            Value::Number(_) => format!("{} {}", self.title, self.write(value)),
        }
    }
}

/// The knobs on offer, the likeliest first.
pub fn all(lab: &str, generator: Option<&Generator>) -> Vec<Knob> {
    let parameters = generator.iter().flat_map(|generator| generator.parameters).map(Knob::generated);
    let logs: &[Listing] = if generator.is_none() { &OF_LOGS } else { &[] };
    parameters.chain(settings::listed(lab).chain(logs).chain(&OF_ANY).map(Knob::listed)).collect()
}

/// Any setting can be turned, whether it is on offer or not. The scenario's reader judges its name.
pub fn find(lab: &str, generator: Option<&Generator>, name: &str) -> Result<Knob, Problem> {
    let knobs = all(lab, generator);
    if let Some(knob) = knobs.iter().find(|knob| knob.name == name) {
        return Ok(knob.clone());
    }
    let setting = |name: &str| name.strip_prefix(lab)?.strip_prefix('.').map(str::to_owned);
    if setting(name).is_some() {
        return Ok(Knob::unlisted(name));
    }
    let names: Vec<&str> = knobs.iter().map(|knob| knob.name.as_str()).collect();
    let meant = names.iter().find(|known| setting(known).as_deref() == Some(name));
    let remedy = choose_from(meant.copied().unwrap_or(name), &names);
    let source =
        generator.map_or("a scenario".into(), |generator| format!("the generator {}", generator.name));
    Err(Problem::new(
        quoted(name),
        format!("it is neither a setting of {lab} nor a knob of {source}"),
        remedy,
    ))
}
