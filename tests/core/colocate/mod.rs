//! Colocate.

mod by_hand;
mod input;
mod learning;
mod migration;
mod priorities;
mod properties;
mod starts;

use crate::support::{scenario, solve_in};
use beamlab::labs::colocate::ColocatePicture;
use beamlab::labs::{self, LabPicture, LabRun};
use beamlab::scenario::Scenario;
use beamlab::scenario::link::Selection;
use serde_json::{Value, json};
use std::rc::Rc;

/// Equal hosts named h-1, h-2 and so on, with a monitor that has no noise unless `settings` gives it some.
fn on_hosts(hosts: u32, tasks: Value, settings: Value) -> Scenario {
    on(json!([{"name": "h", "count": hosts}]), tasks, settings)
}

fn on(machines: Value, tasks: Value, settings: Value) -> Scenario {
    let mut colocate = json!({"noise": 0, "spikes": 0});
    colocate.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    scenario(json!({"version": 1, "machines": machines, "tasks": tasks, "colocate": colocate}))
}

fn phased(name: &str, phases: &[(&str, f64)]) -> Value {
    let phases: Vec<Value> = phases.iter().map(|(kind, work)| json!({"kind": kind, "work": work})).collect();
    json!({"name": name, "phases": phases})
}

/// What `--json` prints.
struct Output(Value);

fn run(policy: &str, scenario: &Scenario) -> Output {
    Output(serde_json::from_str(&solve_in("colocate", policy, scenario.clone()).json()).unwrap())
}

impl Output {
    fn metric(&self, key: &str) -> f64 {
        self.0["metrics"][key].as_f64().unwrap()
    }

    fn runs(&self) -> impl Iterator<Item = &Value> {
        self.0["runs"].as_array().unwrap().iter()
    }

    /// Each run as `task@machine`, by start.
    fn places(&self) -> Vec<String> {
        let place =
            |run: &Value| format!("{}@{}", run["task"].as_str().unwrap(), run["machine"].as_str().unwrap());
        self.runs().map(place).collect()
    }

    #[track_caller]
    fn assert_times(&self, task: &str, expected: &[(f64, f64)]) {
        let own = self.runs().filter(|run| run["task"] == task);
        let times: Vec<_> =
            own.map(|run| (run["start"].as_f64().unwrap(), run["finish"].as_f64().unwrap())).collect();
        assert_eq!(times.len(), expected.len(), "{task} ran {times:?}");
        for (found, wanted) in times.into_iter().zip(expected) {
            assert_close(found.0, wanted.0);
            assert_close(found.1, wanted.1);
        }
    }
}

#[track_caller]
fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() <= 1e-9 * wanted.abs().max(1.0), "{found} should be {wanted}");
}

fn sentences(policy: &str, scenario: &Scenario) -> Vec<String> {
    let mut run = labs::start(scenario.clone(), Some("colocate"), Some(policy)).unwrap();
    let mut sentences = Vec::new();
    while !run.status().is_finished {
        run.step();
        sentences.push(run.picture(&Selection::default()).sentence);
    }
    sentences
}

#[track_caller]
fn assert_says(policy: &str, scenario: &Scenario, words: &str) {
    let sentences = sentences(policy, scenario);
    assert!(sentences.iter().any(|sentence| sentence.contains(words)), "{sentences:#?}");
}

fn own_picture(run: &dyn LabRun, task: Option<u32>) -> Rc<ColocatePicture> {
    let LabPicture::Colocate(own) = run.picture(&Selection { task, ..Selection::default() }).lab else {
        panic!("this is another lab")
    };
    own
}
