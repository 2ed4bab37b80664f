//! The Kubernetes importer.

mod dumps;
mod fields;
mod mistakes;
mod real_files;
mod verdicts;

use beamlab::import::{self, Imported, Options};
use beamlab::scenario::Task;

pub const DUMP: &str = include_str!("../../fixtures/cluster-dump.yaml");

pub fn load(text: &str) -> Imported {
    import::load("f.yaml", text.as_bytes(), &Options::default())
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// A Pod whose spec begins on line 5, indented by two spaces.
pub fn manifest(spec: &str) -> String {
    format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: p, labels: {{app: web, track: blue}}}}\nspec:\n  {spec}\n"
    )
}

pub fn pod(spec: &str) -> Task {
    Task::clone(&load(&manifest(spec)).scenario.tasks[0])
}

pub const GIB: f64 = (1 << 30) as f64;
