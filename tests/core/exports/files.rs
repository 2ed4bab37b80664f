//! Fronts, runs, metrics, traces and reports.

use super::{exports, rows};
use crate::support::scenario;
use beamlab::export::{Exports, Source};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::BY_LAB;
use beamlab::scenario::link::{self, Selection};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// On paper: both on `fast` take 15 s for $30, both on `slow` 30 s for $15, and `b` alone on `slow` 10 s for $25.
/// `a` alone on `slow` takes 20 s for $20.
pub fn two_tasks() -> Scenario {
    scenario(json!({
        "version": 1, "name": "Two <tasks>",
        "machines": [{"name": "fast", "speed": 2, "price": 7200}, {"name": "@slow", "price": 1800}],
        "tasks": [{"name": "=a", "work": 20}, {"name": "b, \"the second\"", "work": 10}, {"name": "huge", "work": 1, "cores": 9}],
    }))
}

fn parsed(exports: &Exports, name: &str) -> Value {
    serde_json::from_str(&exports.file(name).unwrap()).unwrap()
}

#[test]
fn a_front_has_a_row_for_each_point_and_names_stay_text() {
    let front = rows(&exports(two_tasks(), "plan", None, None).file("front.csv").unwrap());
    let expected = [
        ["makespan", "cost", "task:=a", "task:b, \"the second\"", "task:huge"],
        ["10", "25", "fast", "'@slow", ""],
        ["20", "20", "'@slow", "fast", ""],
        ["30", "15", "'@slow", "'@slow", ""],
    ];
    assert_eq!(front, expected);
}

#[test]
fn the_runs_are_those_of_the_selected_point_and_list_what_cannot_run() {
    let selection = Selection { deadline: Some(25.0), ..Selection::default() };
    let exports =
        Exports::new(two_tasks(), Source { selection, ..Source::default() }, &mut |_| true).unwrap();
    let runs = rows(&exports.file("runs.csv").unwrap());
    assert_eq!(runs[1], ["'=a", "'@slow", "0", "20", "done", ""]);
    assert_eq!(runs[2], ["b, \"the second\"", "fast", "0", "5", "done", ""]);
    assert_eq!(runs[3][..5], ["huge", "", "", "", "unscheduled"]);
    assert!(runs[3][5].contains("cores"));
    assert_eq!(parsed(&exports, "runs.json")["metrics"], json!({"makespan": 20, "cost": 20}));

    let trace = parsed(&exports, "trace.json");
    let event = |name: &str| {
        trace["traceEvents"].as_array().unwrap().iter().find(|event| event["name"] == name).unwrap()
    };
    assert_eq!(
        [&event("=a")["ph"], &event("=a")["ts"], &event("=a")["dur"]],
        [&json!("X"), &json!(0), &json!(20_000_000)]
    );
    assert_eq!(event("huge")["args"]["reason"], runs[3][5]);
}

/// Checks what Perfetto needs: named processes, and no overlap on a thread. Returns machine and task of each slice.
fn slices(trace: &Value) -> Vec<(String, String)> {
    let events = trace["traceEvents"].as_array().unwrap();
    let number = |event: &Value, field: &str| event[field].as_u64().unwrap();
    let processes = events.iter().filter(|event| event["name"] == "process_name");
    let names: BTreeMap<u64, &str> =
        processes.map(|event| (number(event, "pid"), event["args"]["name"].as_str().unwrap())).collect();
    let mut threads: BTreeMap<u64, (u64, u64)> = BTreeMap::new();
    let slice = |event: &Value| {
        let (pid, start) = (number(event, "pid"), number(event, "ts"));
        let before = threads.insert(number(event, "tid"), (pid, start + number(event, "dur")));
        assert!(before.is_none_or(|(owner, end)| owner == pid && end <= start), "{event}");
        (names[&pid].to_owned(), event["name"].as_str().unwrap().to_owned())
    };
    events.iter().filter(|event| event["ph"] == "X").map(slice).collect()
}

#[test]
fn the_files_of_every_lab_agree_with_one_another() {
    for (lab, examples) in BY_LAB {
        for example in examples.iter().take(2) {
            let exports = exports(example.scenario(), lab, example.policy, Some(400));
            assert!(exports.names().iter().all(|name| !exports.file(name).unwrap().is_empty()));
            let text = |value: &Value| value.as_str().unwrap().to_owned();
            let runs = parsed(&exports, "runs.json")["runs"].as_array().unwrap().clone();
            assert!(!runs.is_empty(), "{}", example.title);
            for (run, row) in runs.iter().zip(&rows(&exports.file("runs.csv").unwrap())[1..]) {
                assert_eq!(
                    [&run["task"], &run["machine"], &run["outcome"]].map(text),
                    [&*row[0], &row[1], &row[4]]
                );
                assert_eq!(
                    [run["start"].as_f64(), run["finish"].as_f64()],
                    [row[2].parse().ok(), row[3].parse().ok()]
                );
            }
            let mut listed: Vec<_> =
                runs.iter().map(|run| (text(&run["machine"]), text(&run["task"]))).collect();
            let mut traced = slices(&parsed(&exports, "trace.json"));
            listed.sort();
            traced.sort();
            assert_eq!(traced, listed, "{}", example.title);

            let (metrics, table) =
                (parsed(&exports, "metrics.json"), rows(&exports.file("metrics.csv").unwrap()));
            assert_eq!(metrics.as_object().unwrap().len(), table.len() - 1);
            table[1..].iter().for_each(|row| assert_eq!(metrics[&row[0]].as_f64(), row[1].parse().ok()));
        }
    }
}

#[test]
fn a_schedule_too_long_for_a_trace_is_refused() {
    let ages =
        scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": [{"name": "t", "work": 1e11}]}));
    assert!(exports(ages, "plan", None, None).file("trace.json").unwrap_err().cause.contains("285 years"));
}

#[test]
fn a_report_links_to_its_own_scenario_and_step() {
    let report = exports(two_tasks(), "plan", None, Some(2)).file("report.html").unwrap();
    assert!(report.contains("<h1>Two &lt;tasks&gt;</h1>") && report.contains("1 task cannot run"));
    let link = report.split("href=\"").nth(1).unwrap().split('"').next().unwrap().replace("&amp;", "&");
    assert!(link.starts_with("https://example.org/lab/#s=1."));
    assert_eq!(Scenario::from_json(&link::unpack(&link, "s").unwrap()).unwrap(), two_tasks());
    assert_eq!(
        ["lab", "policy", "step"].map(|name| link::parameter(&link, name).unwrap()),
        ["plan", "staged", "2"]
    );
}

#[test]
fn a_report_says_which_schedule_it_holds() {
    let report = |step| exports(two_tasks(), "plan", None, step).file("report.html").unwrap();
    assert!(report(Some(1)).contains("with 1 of 2 tasks placed"));
    let selection = Selection { deadline: Some(25.0), ..Selection::default() };
    let within = Exports::new(two_tasks(), Source { selection, ..Source::default() }, &mut |_| true).unwrap();
    assert!(within.file("report.html").unwrap().contains("cheapest within the deadline: 20 s"));
}

#[test]
fn an_empty_scenario_gives_every_file_in_every_lab() {
    for (lab, _) in BY_LAB {
        let exports = exports(Scenario::default(), lab, None, None);
        assert!(exports.names().iter().all(|name| !exports.file(name).unwrap().is_empty()), "{lab}");
        assert_eq!(rows(&exports.file("runs.csv").unwrap()).len(), 1);
    }
}
