//! Other people's files.

mod matrices;
mod workflows;

use crate::support::real_file;
use beamlab::import::{self, Imported, Options};

fn load(bytes: impl AsRef<[u8]>) -> Imported {
    import::load("f", bytes.as_ref(), &Options::default()).unwrap_or_else(|problems| panic!("{problems}"))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    import::load("f", bytes.as_ref(), &Options::default()).expect_err("it should be refused").to_string()
}

fn load_real(path: &str) -> Option<Imported> {
    real_file(path).map(|path| load(std::fs::read(path).unwrap()))
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!(beamlab::base::number::equal(found, expected), "{found} is not {expected}");
}
