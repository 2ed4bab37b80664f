//! Charts, and the files that a run is exported as.

mod charts;
mod command;
mod files;
mod merging;
mod options;
mod samples;
mod screen;
mod tables;
mod tree;
mod values;

use beamlab::export::{Exports, Source};
use beamlab::scenario::Scenario;

fn exports(scenario: Scenario, lab: &str, policy: Option<&str>, step: Option<u64>) -> Exports {
    let (lab, policy, address) =
        (Some(lab.into()), policy.map(Into::into), "https://example.org/lab/".into());
    Exports::new(scenario, Source { lab, policy, step, address, ..Source::default() }, &mut |_| true).unwrap()
}

fn rows(csv: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}
