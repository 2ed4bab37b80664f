//! The scenarios that come with Beamlab.

pub mod admit;
pub mod colocate;
pub mod place;
pub mod plan;
pub mod queue;

pub use plan::{CLOUD_13, CLOUD_46, FIRST_VISIT, LABELS, LOST_POINT};

use super::Scenario;

pub const BY_LAB: [(&str, &[&Example]); 5] = [
    ("plan", plan::ALL),
    ("place", place::ALL),
    ("queue", queue::ALL),
    ("colocate", colocate::ALL),
    ("admit", admit::ALL),
];

pub struct Example {
    /// The one that it opens under, if not the lab's first.
    pub policy: Option<&'static str>,
    pub title: &'static str,
    /// What to look for.
    pub summary: &'static str,
    json: &'static str,
}

impl Example {
    pub fn scenario(&self) -> Scenario {
        Scenario::from_json(self.json).expect("a test reads every example")
    }
}

pub fn all() -> impl Iterator<Item = &'static Example> {
    BY_LAB.into_iter().flat_map(|(_, examples)| examples.iter().copied())
}
