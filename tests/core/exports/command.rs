//! `beamlab export`, as a user runs it.

use super::files::two_tasks;
use super::rows;
use std::fs;
use std::path::Path;
use std::process::Command;

/// The exit code, and what went to standard output and standard error.
fn export(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamlab"));
    let output = command
        .current_dir(folder)
        .args(["export", "two.json"])
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn it_lists_prints_and_writes_files_and_refuses_what_it_cannot() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("export");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("two.json"), two_tasks().to_json()).unwrap();

    let names = export(&folder, "--policy staged").1;
    assert!(
        ["front.svg", "timeline.svg", "tree.svg", "report.html"]
            .iter()
            .all(|name| names.lines().any(|line| line == *name)),
        "{names}"
    );
    assert_eq!(export(&folder, "--policy staged --out all").0, 0);
    for name in names.lines() {
        assert_eq!(
            fs::read_to_string(folder.join("all").join(name)).unwrap(),
            export(&folder, &format!("--policy staged {name}")).1
        );
    }
    assert_eq!(rows(&export(&folder, "runs.csv --budget 15").1)[2][1..4], ["'@slow", "20", "30"]);

    let refusals = [
        ("timeline.png", "ask for \"timeline.svg\""),
        ("runs.cvs", "runs.csv"),
        ("runs.csv metrics.csv", "--out"),
        ("runs.csv --deadline 1", "within the limits"),
        ("runs.csv --lab queue --budget 1", "only plan"),
        ("runs.csv --lab plane", "\"plan\""),
        ("runs.csv nothing.csv --out none", "has no \"nothing.csv\""),
        ("runs.csv --out two.json", "cannot be written"),
    ];
    for (arguments, words) in refusals {
        let (code, output, error) = export(&folder, arguments);
        assert!(code == 2 && output.is_empty() && error.contains(words), "{arguments}: {error}");
    }
    assert!(!folder.join("none").exists());
}
