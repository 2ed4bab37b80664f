//! Turns a lab's settings by their paths in a scenario file, so that the file's reader checks them.

use super::Value;
use super::knob::Listing;
use crate::base::json;
use crate::base::measure::Measure;
use crate::base::problem::{Problem, Problems};
use crate::scenario::{Machine, Scenario, Task};
use serde::Serialize;
use serde_json::json;
use std::rc::Rc;

/// The settings that menus offer.
const LISTED: &[Listing] = &[
    ("plan.preference", "Preference for cost", Measure::Number, "0..1:0.25"),
    ("plan.pruning", "Pruning", Measure::Number, "sound, published, off"),
    ("plan.longest_first", "Longest task first", Measure::Number, "false, true"),
    ("plan.symmetry", "Skip interchangeable machines", Measure::Number, "false, true"),
    ("plan.bounds", "Lower bounds", Measure::Number, "false, true"),
    ("plan.max_width", "Widest beam", Measure::Count, "2..6"),
    ("queue.backfill", "Backfill", Measure::Number, "false, true"),
    ("colocate.alpha", "Smoothing α", Measure::Number, "0.05, 0.1, 0.3, 0.6, 0.9"),
    ("colocate.threshold", "Conflict threshold", Measure::Number, "0.4..0.9:0.1"),
    ("colocate.migration_time", "Migration pause", Measure::Seconds, "0, 30, 120, 300"),
    ("colocate.period", "Sampling period", Measure::Seconds, "1, 5, 15, 60"),
    ("colocate.noise", "Noise", Measure::Number, "0..0.6:0.2"),
    ("colocate.spikes", "Chance of a spike", Measure::Share, "0, 0.02, 0.1, 0.3"),
    ("admit.delta", "Lead that splits the queue", Measure::Number, "0, 10, 30, 100, 300"),
    ("admit.budget", "Most nodes in a search", Measure::Count, "10, 100, 1000, 10000"),
];

pub fn listed(lab: &str) -> impl Iterator<Item = &'static Listing> {
    LISTED.iter().filter(move |(name, ..)| name.split('.').next() == Some(lab))
}

#[derive(Serialize)]
struct File<'a> {
    #[serde(flatten)]
    settings: serde_json::Value,
    machines: &'a [Rc<Machine>],
    tasks: &'a [Rc<Task>],
}

/// Everything but the machines and the tasks.
pub fn of(scenario: &Scenario) -> serde_json::Value {
    let mut tree = json!(Scenario { machines: Vec::new(), tasks: Vec::new(), ..scenario.clone() });
    tree.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, field| !field.is_array()));
    tree
}

/// The result is valid.
pub fn turned(scenario: Scenario, settings: &[(&str, &Value)]) -> Result<Scenario, Problems> {
    if settings.is_empty() {
        return scenario.validated();
    }
    let mut tree = of(&scenario);
    for &(path, value) in settings {
        let mut node = &mut tree;
        for field in path.split('.').take(crate::base::limits::NESTING) {
            if !node.is_object() && !node.is_null() {
                return Err(Problem::new(path, "there is no such setting", "Check its name").into());
            }
            node = &mut node[field];
        }
        *node = json!(value);
    }
    let file = File { settings: tree, machines: &scenario.machines, tasks: &scenario.tasks };
    Scenario::from_json(&json::compact(&file))
}

/// Whether the lab has a setting `seed`.
pub fn is_seeded(lab: &str) -> bool {
    turned(Scenario::default(), &[(&format!("{lab}.seed"), &Value::Number(1.0))]).is_ok()
}
