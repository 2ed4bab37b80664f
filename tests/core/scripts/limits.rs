//! The command line outlives any script.

use super::{scoring, three_jobs};
use std::process::Command;
use std::{fs, thread};

/// The exit status, standard output and standard error.
fn run(command: &str, source: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("jobs.json"), three_jobs().to_json()).unwrap();
    fs::write(folder.path().join("mine.py"), source).unwrap();
    let mut beamlab = Command::new(env!("CARGO_BIN_EXE_beamlab"));
    let output =
        beamlab.current_dir(&folder).args(command.split(' ')).args(["--script", "mine.py"]).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_script_from_a_file_runs_and_prints_to_standard_error() {
    let source = scoring("print('scoring', task, end=' ')\nprint(now())\nreturn task.work");
    let (code, out, err) =
        run("admit jobs.json --json", &format!("\u{feff}{}", source.replace('\n', "\r\n")));
    assert_eq!(code, 0, "{err}");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&out).unwrap()["runs"][0]["task"], "b");
    assert!(err.starts_with("scoring a 0.0\nscoring b 0.0\nscoring c 0.0\nscoring a 10.0\n"), "{err}");

    let (_, out, _) = run("compare jobs.json --lab admit --policies fcfs --csv", &scoring("return 1"));
    let policies: Vec<_> = out.lines().skip(1).map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(policies, ["fcfs", "script"]);
}

#[test]
fn each_limit_ends_in_a_message() {
    let cases = [
        ("while True:\n    pass", "scoring a on pool: it was still running after 2 s"),
        (
            "while True:\n    try:\n        while True:\n            pass\n    except BaseException:\n        pass",
            "2 s",
        ),
        ("return score(task, machine)", "line 2, scoring a on pool: its recursion goes too deep"),
        (
            "while True:\n    print('x' * 100)",
            "line 3, scoring a on pool: RuntimeError: the script prints too much",
        ),
        ("return len('x' * 10 ** 10)", "256 MB"),
        ("return len([0] * 10 ** 9)", "256 MB"),
        ("kept = []\nwhile True:\n    kept.append('x' * 20_000_000)", "256 MB"),
        ("return 7 ** 10 ** 7 % 10 ** 5000000", "2 s"),
    ];
    thread::scope(|scope| {
        for (body, expected) in cases {
            scope.spawn(move || {
                let (code, out, err) = run("admit jobs.json", &scoring(body));
                assert_eq!((code, out.as_str()), (2, ""), "{body}: {err}");
                assert!(err.contains(expected), "{body}: {err}");
            });
        }
    });
}
