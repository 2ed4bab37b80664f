//! Other people's files.

mod any_bytes;
mod dialog;
mod matrices;
mod saved_forms;
mod tables;
mod workbooks;
mod workflows;

use crate::support::real_file;
use beamlab::import::table::TableOptions;
use beamlab::import::{self, Imported, Options};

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
