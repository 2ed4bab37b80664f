//! Tests of the source itself: its layers, its wording, and that all of it is compiled and run.

mod declared;
mod imports;
mod layers;
mod literals;
mod wording;

use std::fs;
use std::path::{Path, PathBuf};

/// The Rust files under a folder, in order.
fn rust_files(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { rust_files(path) } else { vec![path] });
    let mut files: Vec<PathBuf> =
        all.filter(|path| path.extension().is_some_and(|end| end == "rs")).collect();
    files.sort();
    files
}

fn parsed(file: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap()
}
