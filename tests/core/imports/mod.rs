//! Other people's files.

mod any_bytes;
mod dialog;
mod formats;
mod graphs;
mod headings;
mod matrices;
mod recorded;
mod resaved;
mod saved_forms;
mod slurm;
mod tables;
mod workbooks;
mod workflows;

use crate::support::real_file;
use beamlab::import::table::TableOptions;
use beamlab::import::{self, Imported, Options};
use beamlab::scenario::{Scenario, Task};

fn load(bytes: impl AsRef<[u8]>) -> Imported {
    import::load("f", bytes.as_ref(), &Options::default()).unwrap_or_else(|problems| panic!("{problems}"))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    import::load("f", bytes.as_ref(), &Options::default()).expect_err("it should be refused").to_string()
}

fn with_table(bytes: impl AsRef<[u8]>, table: TableOptions) -> Result<Imported, String> {
    import::load("f", bytes.as_ref(), &Options { table, ..Options::default() })
        .map_err(|problems| problems.to_string())
}

fn load_real(path: &str) -> Option<Imported> {
    real_file(path).map(|path| load(std::fs::read(path).unwrap()))
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(beamlab::base::number::equal(found, expected), "{found} is not {expected}");
}

/// A file of `tests/fixtures/imports`.
fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/imports/{name}")).unwrap()
}

fn each(imported: &Imported, value: impl Fn(&Task) -> f64) -> Vec<f64> {
    imported.scenario.tasks.iter().map(|task| value(task)).collect()
}

fn works(imported: &Imported) -> Vec<f64> {
    each(imported, |task| task.work.unwrap())
}

#[track_caller]
fn assert_notes(imported: &Imported, words: &str) {
    assert!(imported.notes.iter().any(|note| note.contains(words)), "no {words:?} in {:#?}", imported.notes);
}

/// Tasks, edges, tasks that wait for none, the sum of the work, and the critical path.
fn graph_figures(scenario: &Scenario) -> [f64; 5] {
    let tasks = &scenario.tasks;
    let mut ends: std::collections::BTreeMap<&str, f64> = Default::default();
    while ends.len() < tasks.len() {
        for task in tasks {
            let ready =
                task.after.iter().try_fold(0.0, |latest: f64, name| Some(latest.max(*ends.get(&**name)?)));
            ends.extend(ready.map(|ready| (&*task.name, ready + task.work.unwrap())));
        }
    }
    [
        tasks.len() as f64,
        tasks.iter().map(|task| task.after.len() as f64).sum(),
        tasks.iter().filter(|task| task.after.is_empty()).count() as f64,
        tasks.iter().map(|task| task.work.unwrap()).sum(),
        ends.into_values().fold(0.0, f64::max),
    ]
}
