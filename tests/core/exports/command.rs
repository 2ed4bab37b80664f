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

fn folder_with(name: &str, scenario: &str) -> std::path::PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("out")).unwrap();
    fs::write(folder.join("two.json"), scenario).unwrap();
    folder
}

#[test]
fn a_refused_trace_does_not_hold_up_the_other_files() {
    let ages = r#"{"version": 1, "machines": [{"name": "m"}], "tasks": [{"name": "t", "work": 1e11}]}"#;
    let folder = folder_with("export-refused", ages);
    let (code, output, error) = export(&folder, "--out all");
    assert!(code == 0 && output.contains("report.html") && !output.contains("trace.json"), "{output}");
    assert!(error.contains("285 years") && error.contains("The others are written"), "{error}");
    assert!(folder.join("all/report.html").exists() && !folder.join("all/trace.json").exists());

    let (code, _, error) = export(&folder, "trace.json runs.csv --out named");
    assert!(code == 2 && error.contains("are written: runs.csv") && error.contains("285 years"), "{error}");
    assert!(folder.join("named/runs.csv").exists());
}

#[test]
fn a_search_that_the_clock_stops_gives_a_whole_schedule() {
    let scenario = beamlab::scenario::examples::CLOUD_46.scenario();
    let folder = folder_with("export-stopped", &scenario.to_json());
    let (_, output, error) = export(&folder, "runs.csv --policy staged --time-limit 0");
    assert!(error.contains("time limit"), "{error}");
    assert_eq!(rows(&output).len() as u64, 1 + scenario.task_count());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_file_that_was_there() {
    let folder = folder_with("export-full", &two_tasks().to_json());
    for (command, name) in [
        ("export two.json report.html --out out", "report.html"),
        ("compare two.json --policies staged --svg out", "fronts.svg"),
    ] {
        let path = folder.join("out").join(name);
        fs::write(&path, "before").unwrap();
        // A limit on the size of files stands in for a full disk.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command}");
        let mut shell = Command::new("sh");
        let output =
            shell.current_dir(&folder).args(["-c", &script, env!("CARGO_BIN_EXE_beamlab")]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "before");
        fs::remove_file(path).unwrap();
        assert_eq!(fs::read_dir(folder.join("out")).unwrap().count(), 0, "{command}");
    }
}

#[cfg(unix)]
#[test]
fn a_write_keeps_permissions_follows_links_and_reaches_standard_output() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_with("export-links", &two_tasks().to_json());
    let mode = |name: &str| fs::metadata(folder.join(name)).unwrap().permissions().mode() & 0o777;
    fs::write(folder.join("kept.csv"), "before").unwrap();
    fs::set_permissions(folder.join("kept.csv"), fs::Permissions::from_mode(0o640)).unwrap();
    for (target, name) in
        [("../kept.csv", "runs.csv"), ("../new.csv", "tasks.csv"), ("/dev/stdout", "metrics.csv")]
    {
        symlink(target, folder.join("out").join(name)).unwrap();
    }
    let (code, output, error) = export(&folder, "runs.csv tasks.csv metrics.csv front.csv --out out");
    assert!(code == 0 && output.starts_with("metric,value"), "{output}{error}");
    assert!(fs::read_to_string(folder.join("kept.csv")).unwrap().starts_with("task,machine"));
    assert!(fs::read_to_string(folder.join("new.csv")).unwrap().starts_with("name,count"));
    assert!(
        ["runs.csv", "tasks.csv", "metrics.csv"]
            .iter()
            .all(|name| folder.join("out").join(name).is_symlink())
    );
    assert_eq!([mode("kept.csv"), mode("out/front.csv")], [0o640, mode("two.json")]);
}
