//! A file that no module declares is never compiled, and its tests never run.

use super::{parsed, rust_files};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Where Cargo starts: the places that it knows, and the paths in its manifest.
fn roots() -> Vec<PathBuf> {
    let manifest = fs::read_to_string("Cargo.toml").unwrap();
    let named = manifest.lines().filter_map(|line| line.strip_prefix("path = \"")?.strip_suffix('"'));
    let usual = ["src/lib.rs", "tests/core/main.rs", "benches/speed/main.rs"];
    usual.into_iter().chain(named).map(PathBuf::from).chain(rust_files("src/bin")).collect()
}

fn reach(file: PathBuf, folder: &Path, reached: &mut BTreeSet<PathBuf>) {
    for item in parsed(&file).items {
        let syn::Item::Mod(syn::ItemMod { attrs, ident, content: None, .. }) = item else { continue };
        // Such a module borrows a file that another declares.
        if attrs.iter().any(|attribute| attribute.path().is_ident("path")) {
            continue;
        }
        let inner = folder.join(ident.to_string());
        let child = [inner.with_extension("rs"), inner.join("mod.rs")].into_iter().find(|path| path.exists());
        reach(child.unwrap_or_else(|| panic!("{} is missing", inner.display())), &inner, reached);
    }
    reached.insert(file);
}

#[test]
fn every_rust_file_is_declared_by_a_plain_mod_line() {
    let mut reached = BTreeSet::new();
    for root in roots() {
        reach(root.clone(), root.parent().unwrap(), &mut reached);
    }
    let all = ["src", "tests", "benches"].into_iter().flat_map(rust_files);
    let strays: Vec<PathBuf> = all.filter(|file| !reached.contains(file)).collect();
    assert!(strays.is_empty(), "no module declares {strays:#?}");
}
