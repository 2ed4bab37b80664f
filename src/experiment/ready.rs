//! The sweeps that come with Beamlab. Each is a `Sweep` in JSON, under `static/sweeps/`, and names its lab.

use super::Sweep;
use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};

macro_rules! sweeps {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../static/sweeps/", $name, ".json")))),*] };
}

/// A lab needs none. Its first is the one that the form begins with.
const ALL: &[(&str, &str)] = sweeps![
    "plan-thesis",
    "plan-thesis-log",
    "place-strictness",
    "queue-ageing",
    "queue-scale",
    "colocate-io",
    "colocate-alpha",
    "admit-retention",
    "admit-timeliness"
];

/// With their names, as `--ready` takes them.
pub fn all() -> impl Iterator<Item = (&'static str, Sweep)> {
    ALL.iter()
        .map(|&(name, json)| (name, serde_json::from_str(json).expect("a test reads every ready sweep")))
}

pub fn find(name: &str) -> Result<Sweep, Problem> {
    all().find(|&(known, _)| known == name).map(|(_, sweep)| sweep).ok_or_else(|| {
        let known: Vec<&str> = ALL.iter().map(|&(name, _)| name).collect();
        let cause = say!("there is no ready sweep {name}", name = quoted(name));
        Problem::new(say!("the sweep"), cause, choose_from(name, &known))
    })
}
