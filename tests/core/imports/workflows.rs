//! WfCommons workflows.

use super::{assert_close, load, load_real, refusal};
use beamlab::import::{self, Base, Options, Rows};
use beamlab::scenario::{Scenario, examples};
use serde_json::{Value, json};

fn early(jobs: Value) -> String {
    let machines = json!([{"nodeName": "n", "cpu": {"count": 8}}]);
    json!({"name": "w", "schemaVersion": "1.0", "workflow": {"jobs": jobs, "machines": machines}}).to_string()
}

#[test]
fn the_first_and_the_last_version_give_one_scenario() {
    let files = json!([{"link": "input", "size": 2_500_000}, {"link": "output", "size": 7}]);
    let first = early(json!([
        {"name": "a", "runtime": 2.5, "cores": 4, "memory": 1_073_741.824, "files": files},
        {"name": "b", "runtime": 0, "parents": ["a", "a"]},
    ]));
    let last = json!({"name": "w", "schemaVersion": "1.5", "workflow": {
        "specification": {
            "tasks": [{"name": "x", "id": "a", "children": ["b"], "inputFiles": ["f"]}, {"name": "x", "id": "b"}],
            "files": [{"id": "f", "sizeInBytes": 2_500_000}],
        },
        "execution": {
            "tasks": [
                {"id": "b", "runtimeInSeconds": 0},
                {"id": "a", "runtimeInSeconds": 2.5, "coreCount": 4, "memoryInBytes": 1_073_741_824},
            ],
            "machines": [{"nodeName": "n", "cpu": {"coreCount": 8}}],
        },
    }});
    let expected = crate::support::scenario(
        json!({"version": 1, "name": "w", "machines": [{"name": "n", "cores": 8}], "tasks": [
            {"name": "a", "work": 2.5, "cores": 4, "memory": 1, "size": 2.5},
            {"name": "b", "work": 0, "after": ["a"]},
        ]}),
    );
    assert_eq!([load(first).scenario, load(last.to_string()).scenario], [expected.clone(), expected]);
}

#[test]
fn a_cycle_an_unknown_parent_and_a_missing_run_time_are_named() {
    let job = |name: &str, parent: &str| json!({"name": name, "runtime": 1, "parents": [parent]});
    assert!(refusal(early(json!([job("a", "b"), job("b", "a")]))).contains("a → b → a"));
    assert!(refusal(early(json!([job("align", "sotr"), job("sort", "align")]))).contains("Write \"sort\""));
    assert!(refusal(early(json!([{"name": "a"}]))).contains("\"a\" has no run time"));
    assert!(refusal(early(json!([{"name": "a", "runtime": "x"}]))).contains("line 1, column"));
}

#[test]
fn the_recorded_machines_stay_out_of_a_scenario_that_has_its_own() {
    let text = early(json!([{"name": "a", "runtime": 1}]));
    let sources = import::open("f", text.as_bytes(), &Options::default(), &|_| {}).unwrap();
    let base =
        Base { scenario: examples::CLOUD_13.scenario(), machines: Rows::Replace, tasks: Rows::Replace };
    let scenario = import::join(&sources, Some(base)).unwrap().scenario;
    assert_eq!((scenario.machine_count(), scenario.task_count()), (13, 1));
}

fn path_to(scenario: &Scenario, name: &str) -> f64 {
    let task = scenario.tasks.iter().find(|task| task.name == name).unwrap();
    task.work.unwrap() + task.after.iter().map(|parent| path_to(scenario, parent)).fold(0.0, f64::max)
}

#[test]
fn real_workflows_give_their_known_figures() {
    let genome = ("1000genome-chameleon-2ch-100k-001", [52, 76, 22], [2771.295, 204.686], "776 s");
    let montage = ("montage-chameleon-2mass-005d-001", [58, 114, 12], [221.726, 21.385], "1,060 s");
    for (version, (name, counts, [work, path], makespan)) in
        [("1.2", genome), ("1.4", genome), ("1.5", genome), ("1.5", montage)]
    {
        let Some(imported) = load_real(&format!("wfformat/v{version}/{name}.json")) else { continue };
        let (scenario, tasks) = (&imported.scenario, &imported.scenario.tasks);
        let edges = tasks.iter().map(|task| task.after.len()).sum();
        assert_eq!([tasks.len(), edges, tasks.iter().filter(|task| task.after.is_empty()).count()], counts);
        assert_close(tasks.iter().map(|task| task.work.unwrap()).sum(), work);
        assert_close(tasks.iter().map(|task| path_to(scenario, &task.name)).fold(0.0, f64::max), path);
        assert_eq!(scenario.machines.len(), 1);
        assert!(imported.notes.concat().contains(&format!("took {makespan} on 1 machine")));
    }
}
