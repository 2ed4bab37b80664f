//! The files that a workflow's tasks pass on, and the speed of the machine that recorded their times.

use super::{assert_close, each, load, sample, works};
use crate::support::real_file;
use beamlab::import::{self, Base, Options, Rows};
use beamlab::scenario::examples;
use serde_json::json;

fn with_inputs(bytes: &[u8]) -> import::Imported {
    import::load("f", bytes, &Options { inputs: true, ..Options::default() }).unwrap()
}

#[test]
fn passed_files_leave_the_size_only_when_asked() {
    let file = |link: &str, name: &str, megabytes: u32| json!({"link": link, "name": name, "size": megabytes * 1_000_000});
    let text = json!({"workflow": {"jobs": [
        {"name": "a", "runtime": 1, "files": [file("input", "raw", 7), file("output", "x", 2), file("output", "y", 3)]},
        {"name": "b", "runtime": 1, "parents": ["a"], "files": [file("input", "x", 2), file("input", "y", 3), file("input", "map", 1)]},
        {"name": "c", "runtime": 1, "parents": ["b"], "files": [file("input", "x", 2)]},
    ]}})
    .to_string();
    assert_eq!(
        [each(&load(&text), |task| task.size), each(&load(&text), |task| task.inputs.len() as f64)],
        [[7.0, 6.0, 2.0], [0.0; 3]]
    );
    let imported = with_inputs(text.as_bytes());
    let from_a = each(&imported, |task| task.inputs.get("a").copied().unwrap_or(0.0));
    assert_eq!([each(&imported, |task| task.size), from_a], [[7.0, 1.0, 0.0], [0.0, 5.0, 2.0]]);
}

#[test]
fn no_byte_of_a_real_workflow_is_lost_between_inputs_and_size() {
    for version in ["1.2", "1.4", "1.5"] {
        let Some(path) = real_file(&format!("wfformat/v{version}/1000genome-chameleon-2ch-100k-001.json"))
        else {
            return;
        };
        let bytes = std::fs::read(path).unwrap();
        let split = with_inputs(&bytes);
        assert_eq!(each(&split, |task| task.inputs.len() as f64).iter().sum::<f64>(), 76.0);
        let parts = each(&split, |task| task.size + task.inputs.values().sum::<f64>());
        parts
            .into_iter()
            .zip(each(&load(&bytes), |task| task.size))
            .for_each(|(parts, whole)| assert_close(parts, whole));
    }
}

#[test]
fn the_newer_of_two_keys_wins() {
    assert_eq!(works(&load(sample("both-keys.json").replace("\"runtime\":3", "\"runtime\":9"))), [3.0]);
}

#[test]
fn a_recorded_speed_scales_the_work_and_its_lack_is_warned_of() {
    let onto_cloud = |recorded_speed| {
        let options = Options { recorded_speed, ..Options::default() };
        let sources = import::open("f", sample("dax-diamond.xml").as_bytes(), &options, &|_| {}).unwrap();
        let base =
            Base { scenario: examples::CLOUD_13.scenario(), machines: Rows::Add, tasks: Rows::Replace };
        import::join(&sources, Some(base)).unwrap()
    };
    assert!(onto_cloud(None).warnings.concat().contains("--recorded-speed"));
    let scaled = onto_cloud(Some(1.2));
    assert_eq!((works(&scaled), scaled.warnings.len()), (vec![12.6, 48.0, 66.0, 5.4], 0));
    let options = Options { recorded_speed: Some(2.0), own_machines: true, ..Options::default() };
    let own = import::load("f", sample("batsim-workload.json").as_bytes(), &options).unwrap().scenario;
    assert_eq!(own.tasks[0].work.unwrap() / own.machines[0].speed, 45.0);
}
