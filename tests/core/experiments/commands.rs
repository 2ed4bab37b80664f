//! `beamlab compare`, `sweep` and `generate`, run as programs.

use beamlab::scenario::{Scenario, examples, generate};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn beamlab(line: &str, paths: &[&Path]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_beamlab")).args(line.split(' ')).args(paths).output().unwrap()
}

fn printed(line: &str, paths: &[&Path]) -> String {
    let output = beamlab(line, paths);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

const SWEEP: &str = "sweep --generator random --vary tasks=2..5 --vary plan.preference=0,1 --seeds 3 --policies staged --steps 300";

#[test]
fn threads_and_shards_change_no_byte() {
    let whole = printed(&format!("{SWEEP} --json --jobs 1"), &[]);
    assert_eq!(printed(&format!("{SWEEP} --json --jobs 5"), &[]), whole);
    let folder = folder("shards");
    let files = [3, 1, 2].map(|shard| {
        let file = folder.join(format!("{shard}.json"));
        fs::write(&file, printed(&format!("{SWEEP} --json --shard {shard}/3"), &[])).unwrap();
        file
    });
    let files = files.each_ref().map(PathBuf::as_path);
    assert_eq!(printed("sweep --json --merge", &files), whole);
    assert_eq!(printed("sweep --csv --merge", &files), printed(&format!("{SWEEP} --csv"), &[]));
    assert!(printed("sweep --merge", &files[1..]).starts_with("16 of 24 runs."));

    fs::write(files[0], printed(&format!("{SWEEP} --json --shard 3/3 --set spread=1"), &[])).unwrap();
    assert_eq!(beamlab("sweep --merge", &files).status.code(), Some(2));
}

#[test]
fn a_sweep_draws_a_line_chart_and_a_box_plot_for_each_metric() {
    let folder = folder("sweep-charts");
    printed(&format!("{SWEEP} --metrics makespan --svg"), &[&folder]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    for name in ["makespan.svg", "makespan-boxes.svg"] {
        assert!(fs::read_to_string(folder.join(name)).unwrap().contains("Preference for cost 1"));
    }
}

#[test]
fn generate_prints_the_seeds_scenario() {
    let made =
        Scenario::parse(&printed("generate --seed 9 --tasks 3 --set spread=0.5 --set cluster=cloud-13", &[]));
    let made = made.unwrap();
    assert_eq!(made.tasks, generate::tasks(9, 3, 1800.0, 0.5));
    assert_eq!(made.machines, examples::CLOUD_13.scenario().machines);
}

#[test]
fn bad_input_exits_with_2_and_says_what_to_do() {
    let cases = [
        ("sweep --vary tasks=1..3", "use --generator or --ready"),
        ("sweep --generator random --shard 0/4", "from 1 to N"),
        ("sweep --generator random --metrics makspan", "Write \"makespan\""),
        ("sweep --ready plan-theses", "Write \"plan-thesis\""),
        ("sweep --merge static/examples/tiny.json", "Run each shard with --json"),
        ("compare static/examples/tiny.json --policies staged,stagd", "Write \"staged\""),
        ("compare static/examples/tiny.json --lab quue", "Write \"queue\""),
        ("generate --set task=3", "Write \"tasks\""),
    ];
    for (line, remedy) in cases {
        let Output { status, stdout, stderr } = beamlab(line, &[]);
        let said = String::from_utf8(stderr).unwrap();
        assert!(status.code() == Some(2) && stdout.is_empty() && said.contains(remedy), "{line}: {said}");
    }
}
