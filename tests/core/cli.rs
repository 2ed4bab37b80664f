//! The `beamlab` command, run as a program.

use crate::support::real_file;
use beamlab::scenario::{Scenario, link};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Outcome {
    fn json(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

fn run(args: &[&str], input: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_beamlab"));
    let mut child = command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn beamlab(line: &str, input: &str) -> Outcome {
    run(&line.split(' ').collect::<Vec<_>>(), input)
}

const TWO_JOBS: &str = "
version: 1
machines: [{name: small, speed: 2.5, price: 0.9, labels: {zone: eu}}]
tasks: [{name: align, count: 2, work: 5200, rules: [zone=eq-eu]}]
";

#[test]
fn plan_prints_the_documented_json() {
    let output = beamlab("plan - --policy staged --json", TWO_JOBS).json();
    assert_eq!((&output["complete"], &output["unscheduled"]), (&json!(true), &json!([])));
    let assignment = json!({"align-1": "small", "align-2": "small"});
    assert_eq!(
        output["front"],
        json!([{"makespan": 4160, "cost": 1.04, "stage": "greedy", "width": 1, "assignment": assignment, "rented": {"small": 1}}])
    );
}

#[test]
fn plan_prints_a_table_for_people() {
    let out = beamlab("plan -", TWO_JOBS).out;
    assert!(out.starts_with("The front has 1 point, and is proven complete."), "{out}");
    assert!(out.contains("Packing"), "the tuned search is the default: {out}");
    assert!(out.contains("1 h 9 min") && out.contains("$1.04") && out.contains("align-2→small"), "{out}");
}

#[test]
fn a_limit_stops_the_search_with_an_unproven_front() {
    let stepped = beamlab("plan static/examples/cloud-46.json --policy staged --steps 16 --json", "").json();
    assert_eq!((&stepped["complete"], &stepped["stats"]["steps"]), (&json!(false), &json!(16)));
    assert_eq!(stepped["front"].as_array().unwrap().len(), 1);
    let timed = beamlab("plan static/examples/cloud-46.json --policy staged --time-limit 0.01 --json", "");
    assert!(timed.json()["complete"] == false && timed.err.contains("--time-limit"));
}

#[test]
fn bad_input_exits_with_2_and_prints_nothing_on_standard_output() {
    let cases = [
        (
            "plan - --json",
            "version: 1\ntasks: [{name: a, work: 12x}]",
            "standard input: tasks[0].work: \"12x\" is not a number",
        ),
        ("plan - --policy stage", TWO_JOBS, "Write \"staged\""),
        ("plan - --time-limit -1", TWO_JOBS, "0 or more"),
        ("plan tests/fixtures/jobs.swf", "", "beamlab import"),
        ("link no-such-file", "", "no-such-file: it cannot be read"),
        ("import tests/fixtures/jobs.swf --window 0", "", "a window cannot last 0 s"),
        ("import tests/fixtures/jobs.swf --batch 1", "", "--window"),
    ];
    for (line, input, expected) in cases {
        let outcome = beamlab(line, input);
        assert!(
            outcome.code == 2 && outcome.out.is_empty() && outcome.err.contains(expected),
            "{line}: {}",
            outcome.err
        );
    }
}

#[test]
fn a_name_cannot_send_commands_to_the_terminal() {
    let text =
        json!({"version": 1, "machines": [{"name": "\u{1b}[2J"}], "tasks": [{"name": "t", "work": 1}]})
            .to_string();
    let out = beamlab("plan -", &text).out;
    assert!(!out.contains('\u{1b}') && out.contains("[2J"));
}

#[test]
fn link_prints_a_fragment_that_opens_the_scenario() {
    let out = beamlab("link -", TWO_JOBS).out;
    assert!(out.starts_with("#s=1."));
    assert_eq!(link::decode_scenario(&out), Scenario::parse(TWO_JOBS));
}

#[test]
fn a_long_link_comes_with_a_warning() {
    let tasks: Vec<Value> =
        (0..3000u64).map(|n| json!({"name": n.to_string(), "work": n * n * n % 9973})).collect();
    let outcome = beamlab("link -", &json!({"version": 1, "tasks": tasks}).to_string());
    assert!(outcome.code == 0 && outcome.err.contains("above 8,000"));
}

#[test]
fn import_adds_to_a_scenario_or_replaces_its_tasks() {
    let names = |flags: &str| {
        let outcome = beamlab(
            &format!("import tests/fixtures/jobs.swf --first 2 --single-core --into -{flags}"),
            TWO_JOBS,
        );
        assert!(outcome.err.contains("Skipped 1 record with a run time of 0"));
        let scenario = Scenario::parse(&outcome.out).unwrap();
        assert!(scenario.machines.len() == 1 && scenario.tasks.iter().all(|task| task.cores == 1.0));
        scenario.tasks.iter().map(|task| task.name.clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["align", "job-1", "job-2"]);
    assert_eq!(names(" --replace"), ["job-1", "job-2"]);
}

#[test]
fn importing_clashing_names_renames_them_with_their_references() {
    let outcome = beamlab("import tests/fixtures/scenario-v1.json tests/fixtures/scenario-v1.json", "");
    let tasks = &outcome.json()["tasks"];
    assert_eq!((&tasks[4]["times"], &tasks[5]["after"]), (&json!({"small 2-2": 1500}), &json!(["align 2"])));
    assert!(outcome.err.contains("Renamed 4 tasks"), "{}", outcome.err);
}

#[test]
fn the_thunder_log_imports_as_113_613_tasks() {
    let Some(path) = real_file("swf/LLNL-Thunder-2007-1.1-cln.swf.gz") else { return };
    let outcome = run(&["import", path.to_str().unwrap()], "");
    assert_eq!(outcome.json()["tasks"].as_array().unwrap().len(), 113_613);
    assert!(
        outcome.err.contains("6,236 records with a run time of 0") && outcome.err.contains("1,190 records")
    );
}

#[test]
fn every_file_among_the_examples_is_built_in() {
    let list = beamlab("example", "").out;
    for file in std::fs::read_dir("static/examples").unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        assert!(list.lines().any(|line| line.split(' ').next() == Some(name)), "{name}");
        let printed = Scenario::parse(&beamlab(&format!("example {name}"), "").out);
        assert_eq!(printed, Scenario::parse(&std::fs::read_to_string(&file).unwrap()));
    }
    let slip = beamlab("example tinny", "");
    assert!(slip.code == 2 && slip.err.contains("Write \"tiny\""), "{}", slip.err);
}

#[test]
fn place_answers_one_question_and_ends_its_table_with_it() {
    let dump = crate::kubernetes::DUMP;
    let table = beamlab("place - --policy kubernetes --drain north-b --drain south-a", dump).out;
    assert!(table.ends_with("Draining north-b and south-a moves 2 pods and strands none.\n"), "{table}");
    assert_eq!(beamlab("place - --fit db-0 --json", dump).json()["what_if"]["copies"], 3);
    assert_eq!(beamlab("place - --grow north-a --json --steps 2", dump).json()["complete"], false);
    assert_eq!(beamlab("place - --explain train --json", dump).json()["explanation"]["feasible"], json!([]));
    for line in ["place - --shrink --fit web", "place - --drain nowhere", "queue - --shrink"] {
        assert_eq!(beamlab(line, dump).code, 2, "{line}");
    }
}

#[test]
fn plan_picks_a_point_by_a_deadline_or_a_budget() {
    let elastic = "{version: 1, plan: {elastic: true}, machines: [{name: vm, price: 36, startup: 10}], tasks: [{name: t, count: 4, work: 100}]}";
    let table = run(&["plan", "-", "--deadline", "5 min"], elastic).out;
    assert!(table.trim_end().ends_with("Rent 2 × vm: 3 min 30 s for $4.20."), "{table}");
    let output = beamlab("plan - --budget $4.15 --json", elastic).json();
    assert_eq!((&output["picked"], &output["front"][2]["rented"]), (&json!(2), &json!({"vm": 1})));
    assert_eq!(beamlab("plan - --deadline 90 --json", elastic).json().get("picked"), Some(&Value::Null));
    assert!(beamlab("export - runs.csv --deadline 2min", elastic).out.contains("t-4,vm-4,10,110,"));
    assert_ne!(beamlab("queue - --deadline 90", elastic).code, 0);
}
