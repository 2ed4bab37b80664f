//! The scenarios that come with Beamlab.

macro_rules! example_file {
    ($name:literal) => {
        ($name, include_str!(concat!("../../../static/examples/", $name, ".json")))
    };
}

pub mod admit;
pub mod colocate;
mod example;
pub mod place;
pub mod plan;
pub mod queue;

pub use example::Example;
pub use plan::{CLOUD_13, CLOUD_46, FIRST_VISIT, LABELS, LOST_POINT};

pub const BY_LAB: [(&str, &[&Example]); 5] = [
    ("plan", plan::ALL),
    ("place", place::ALL),
    ("queue", queue::ALL),
    ("colocate", colocate::ALL),
    ("admit", admit::ALL),
];

pub fn all() -> impl Iterator<Item = &'static Example> {
    BY_LAB.into_iter().flat_map(|(_, examples)| examples.iter().copied())
}
