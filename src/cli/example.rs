//! The examples that are built in.

use crate::base::problem::{Problem, Problems};
use crate::base::words::{nearest, quoted};
use crate::scenario::examples::{self, BY_LAB, Example};

/// The named example as a scenario file, or else the list.
pub(super) fn run(name: Option<&str>) -> Result<String, Problems> {
    let Some(name) = name else { return Ok(list()) };
    let example = examples::all().find(|example| example.name() == name).ok_or_else(|| {
        let remedy = match nearest(name, examples::all().map(Example::name)) {
            Some(near) => say!("Write {name} if that is what you meant", name = quoted(near)),
            None => say!("Run beamlab example alone for the list"),
        };
        Problem::new(say!("the example"), say!("there is no example {name}", name = quoted(name)), remedy)
    })?;
    Ok(example.scenario().to_json())
}

fn list() -> String {
    let width = examples::all().map(|example| example.name().len()).max().unwrap_or(0);
    let line =
        |lab: &str, example: &Example| format!("{:width$}  {lab:8}  {}\n", example.name(), example.title);
    BY_LAB.iter().flat_map(|(lab, examples)| examples.iter().map(|example| line(lab, example))).collect()
}
