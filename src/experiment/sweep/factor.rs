//! What a sweep can turn: a generator's parameters, a log's batches, the cluster, an entry's fields, and a
//! lab's settings.

use super::Value;
use super::rows::RowField;
use crate::base::measure::Measure;
use crate::base::number::exact;
use crate::base::problem::Problem;
use crate::base::spelling::Dimension;
use crate::base::wording::Wording;
use crate::base::words::{choose_from, quoted};
use crate::scenario::generate::{Generator, Parameter};
use serde::{Deserialize, Serialize};

pub(super) const BATCH_SIZE: &str = "batch_size";
pub(super) const BATCH: &str = "batch";
pub(crate) const WINDOW: &str = "window";
pub(super) const CLUSTER: &str = "cluster";
pub(super) const SINGLE_CORE: &str = "single_core";

/// Any one of these makes a sweep run on batches of the scenario's tasks.
pub(crate) const OF_BATCHES: [&str; 3] = [BATCH_SIZE, BATCH, WINDOW];

/// Name, title, measure, and values worth trying.
type Listing = (&'static str, Wording, Measure, &'static str);

const OFF_AND_ON: &str = verbatim!("false, true");

/// The settings that menus offer. A lab needs none here, since any setting can be varied by its path.
const OF_SETTINGS: &[Listing] = &[
    ("plan.preference", say!(const "Preference for cost"), Measure::Number, "0..1:0.25"),
    ("plan.pruning", say!(const "Pruning"), Measure::Number, verbatim!("sound, published, off")),
    ("plan.longest_first", say!(const "Longest task first"), Measure::Number, OFF_AND_ON),
    ("plan.symmetry", say!(const "Skip interchangeable machines"), Measure::Number, OFF_AND_ON),
    ("plan.bounds", say!(const "Lower bounds"), Measure::Number, OFF_AND_ON),
    ("plan.max_width", say!(const "Widest beam"), Measure::Count, "2..6"),
    ("plan.beam_width", say!(const "Beam width"), Measure::Count, "1, 2, 3, 5, 10"),
    ("plan.sharing", say!(const "Sharing of cores"), Measure::Number, verbatim!("none, cores")),
    ("plan.bill", say!(const "Time that is billed"), Measure::Number, verbatim!("busy, rented")),
    ("plan.elastic", say!(const "Any number of each type"), Measure::Number, OFF_AND_ON),
    ("queue.backfill", say!(const "Backfill"), Measure::Number, OFF_AND_ON),
    ("queue.quantum", say!(const "Quantum"), Measure::Seconds, "1, 2, 4, 8, 16"),
    ("queue.switch", say!(const "Cost of a switch"), Measure::Seconds, "0, 0.1, 0.5, 1"),
    ("queue.boost", say!(const "Time between boosts"), Measure::Seconds, "10, 30, 100, 300"),
    ("queue.preempt", say!(const "Priorities preempt"), Measure::Number, OFF_AND_ON),
    ("colocate.priorities", say!(const "Priorities"), Measure::Number, OFF_AND_ON),
    ("colocate.alpha", say!(const "Smoothing α"), Measure::Number, "0.05, 0.1, 0.3, 0.6, 0.9"),
    ("colocate.threshold", say!(const "Conflict threshold"), Measure::Number, "0.4..0.9:0.1"),
    ("colocate.migration_time", say!(const "Migration pause"), Measure::Seconds, "0, 30, 120, 300"),
    ("colocate.period", say!(const "Sampling period"), Measure::Seconds, "1, 5, 15, 60"),
    ("colocate.noise", say!(const "Noise"), Measure::Number, "0..0.6:0.2"),
    ("colocate.spikes", say!(const "Chance of a spike"), Measure::Share, "0, 0.02, 0.1, 0.3"),
    ("admit.delta", say!(const "Lead that splits the queue"), Measure::Number, "0, 10, 30, 100, 300"),
    ("admit.budget", say!(const "Most nodes in a search"), Measure::Count, "10, 100, 1000, 10000"),
];

const OF_LOGS: [Listing; 3] = [
    (BATCH_SIZE, say!(const "Tasks in the batch"), Measure::Count, "1..8"),
    (BATCH, say!(const "Batch number"), Measure::Count, "1..20"),
    (WINDOW, say!(const "Batch window"), Measure::Seconds, "50, 500"),
];

const OF_ANY: [Listing; 2] = [
    (CLUSTER, say!(const "Cluster"), Measure::Number, verbatim!("own, cloud-13, cloud-46")),
    (SINGLE_CORE, say!(const "One core a task"), Measure::Number, OFF_AND_ON),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    pub name: String,
    pub title: String,
    pub measure: Measure,
    /// Values worth trying, as they are typed.
    pub suggestion: String,
}

impl Factor {
    fn listed(&(name, title, measure, suggestion): &Listing) -> Self {
        Self { name: name.into(), title: title.into(), measure, suggestion: suggestion.into() }
    }

    pub(crate) fn unlisted(name: &str) -> Self {
        Self { name: name.into(), title: name.into(), measure: Measure::Number, suggestion: String::new() }
    }

    fn of_row(name: &str, field: RowField) -> Self {
        let measure = match field.field {
            spec if spec.unit == Dimension::Time => Measure::Seconds,
            spec if spec.name == field.list.fields()[0].name => Measure::Count,
            _ => Measure::Number,
        };
        Self { name: name.into(), title: field.title(), measure, suggestion: String::new() }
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
            Value::Switch(true) => say!("{setting} on", setting = self.title),
            Value::Switch(false) => say!("{setting} off", setting = self.title),
            Value::Number(_) => format!("{} {}", self.title, self.write(value)),
        }
    }
}

/// The factors on offer, the likeliest first.
pub fn all(lab: &str, generator: Option<&Generator>) -> Vec<Factor> {
    let parameters = generator.iter().flat_map(|generator| generator.parameters).map(Factor::generated);
    let logs: &[Listing] = if generator.is_none() { &OF_LOGS } else { &[] };
    let settings = OF_SETTINGS.iter().filter(|(name, ..)| name.split('.').next() == Some(lab));
    parameters.chain(settings.chain(logs).chain(&OF_ANY).map(Factor::listed)).collect()
}

/// Any setting can be turned, whether it is on offer or not. The scenario's reader judges its name.
pub fn find(lab: &str, generator: Option<&Generator>, name: &str) -> Result<Factor, Problem> {
    let factors = all(lab, generator);
    if let Some(factor) = factors.iter().find(|factor| factor.name == name) {
        return Ok(factor.clone());
    }
    if let Some(field) = RowField::parse(name) {
        return Ok(Factor::of_row(name, field?));
    }
    let setting = |name: &str| name.strip_prefix(lab)?.strip_prefix('.').map(str::to_owned);
    if setting(name).is_some() {
        return Ok(Factor::unlisted(name));
    }
    let names: Vec<&str> = factors.iter().map(|factor| factor.name.as_str()).collect();
    let meant = names.iter().find(|known| setting(known).as_deref() == Some(name));
    let remedy = choose_from(meant.copied().unwrap_or(name), &names);
    let cause = match generator {
        Some(generator) => say!(
            "it is neither a setting of {lab} nor a knob of the generator {name}",
            lab,
            name = generator.name
        ),
        None => say!("it is neither a setting of {lab} nor a knob of a scenario", lab),
    };
    Err(Problem::new(quoted(name), cause, remedy))
}
