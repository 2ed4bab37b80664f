//! Policies written in Python.

mod admit;
mod labs;
mod language;
mod limits;

use crate::support::scenario;
use beamlab::engine;
use beamlab::labs::LabRun;
use beamlab::scenario::Scenario;
use serde_json::json;

fn scripted(lab: &str, mut scenario: Scenario, source: &str) -> Result<Box<dyn LabRun>, String> {
    scenario.set_script(lab, source.into());
    engine::solve(scenario, lab, Some("script"), None, |_| true).map_err(|problems| problems.lines().concat())
}

/// A script whose `score` has this body, from line 2 on.
fn scoring(body: &str) -> String {
    format!("def score(task, machine):\n    {}\n", body.replace('\n', "\n    "))
}

/// One core, so that Admit starts the jobs one after another.
fn three_jobs() -> Scenario {
    scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": [
        {"name": "a", "work": 30, "value": 1},
        {"name": "b", "work": 10, "value": 2, "labels": {"team": "red"}},
        {"name": "c", "work": 20, "value": 3},
    ]}))
}

/// The names of the tasks, by start.
fn order(run: &dyn LabRun) -> String {
    let report: serde_json::Value = serde_json::from_str(&run.json()).unwrap();
    let mut runs = report["runs"].as_array().unwrap().clone();
    runs.sort_by(|a, b| a["start"].as_f64().unwrap().total_cmp(&b["start"].as_f64().unwrap()));
    runs.iter().map(|run| run["task"].as_str().unwrap()).collect()
}
