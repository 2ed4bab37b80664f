//! Imports point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those before it.
const LAYERS: [&str; 13] = [
    "base",
    "scenario",
    "schedule",
    "picture",
    "import",
    "labs",
    "experiment",
    "export",
    "lesson",
    "engine",
    "cli",
    "worker",
    "web",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn no_module_uses_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for file in files(&Path::new("src").join(layer)) {
            let text = fs::read_to_string(&file).unwrap();
            assert!(!text.contains("crate::{"), "{} hides its imports from this test", file.display());
            for later in &LAYERS[index + 1..] {
                assert!(!text.contains(&format!("crate::{later}")), "{} uses {later}", file.display());
            }
        }
    }
}

#[test]
fn no_lab_uses_another() {
    let labs: Vec<&str> = beamlab::labs::menu::labs().map(|item| item.lab).collect();
    for lab in &labs {
        for file in files(&Path::new("src/labs").join(lab)) {
            let text = fs::read_to_string(&file).unwrap();
            for other in labs.iter().filter(|other| *other != lab) {
                assert!(!text.contains(&format!("labs::{other}")), "{} uses {other}", file.display());
            }
        }
    }
}
