//! Short ways to run things.

use beamlab::base::wire;
use beamlab::engine::{self, Engine, Frame, Opening, Request, Target};
use beamlab::labs::plan::PlanPicture;
use beamlab::labs::{LabPicture, LabRun};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Patch, Scenario};
use beamlab::script;
use flate2::{Compression, write::GzEncoder};
use proptest::test_runner::{Config, RngSeed};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::io::Write;
use std::path::PathBuf;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2016), failure_persistence: None, ..Config::default() }
}

pub fn scenario(json: Value) -> Scenario {
    Scenario::parse(&json.to_string()).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The error lines for a text that must be refused.
pub fn errors(text: &str) -> Vec<String> {
    Scenario::parse(text).expect_err("it should be refused").lines()
}

pub fn solve(scenario: Scenario) -> Box<dyn LabRun> {
    solve_in("plan", "staged", scenario)
}

/// A lab that has no script gets its first template.
pub fn solve_in(lab: &str, policy: &str, mut scenario: Scenario) -> Box<dyn LabRun> {
    if policy == script::POLICY && scenario.script(lab).is_empty() {
        scenario.set_script(lab, script::templates::of(lab).next().unwrap().source.into());
    }
    engine::solve(scenario, lab, Some(policy), None, |_| true).unwrap()
}

pub fn result(scenario: Scenario) -> Value {
    serde_json::from_str(&solve(scenario).json()).unwrap()
}

pub fn points(run: &dyn LabRun) -> Vec<(f64, f64)> {
    run.schedules().iter().map(|schedule| schedule.point.pair()).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A real public file, or `None` after saying that the test is skipped.
pub fn real_file(path: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("BEAMLAB_DATA");
    if folder.is_none() {
        #[allow(clippy::explicit_write, reason = "the test harness would swallow eprintln")]
        writeln!(std::io::stderr(), "SKIPPED: a test of {path}, because BEAMLAB_DATA is not set").unwrap();
    }
    Some(PathBuf::from(folder?).join(path))
}

/// A message, as the other side of a worker's boundary reads it.
pub fn across<T: Serialize + DeserializeOwned>(message: &T) -> T {
    wire::read(&wire::write(message))
}

/// The engine, driven as the worker drives it.
pub struct Player(pub Engine);

impl Player {
    pub fn open(scenario: &Scenario, target: Target) -> Self {
        Self::open_in("plan", "staged", scenario, target)
    }

    pub fn open_in(lab: &str, policy: &str, scenario: &Scenario, target: Target) -> Self {
        let opening =
            Opening { lab: lab.into(), policy: policy.into(), target, selection: Selection::default() };
        let mut engine = Engine::default();
        engine.handle(across(&Request::Open(Patch::whole(scenario), opening)));
        engine.work(|| true);
        Self(engine)
    }

    pub fn send(&mut self, request: Request) -> Frame {
        self.0.handle(across(&request));
        self.settle()
    }

    pub fn go(&mut self, target: Target) -> Frame {
        self.send(Request::Go(target))
    }

    pub fn settle(&mut self) -> Frame {
        while self.0.is_moving() {
            self.0.work(|| true);
        }
        across(&self.0.frame(true).unwrap())
    }
}

pub fn plan(frame: &Frame) -> &PlanPicture {
    let LabPicture::Plan(plan) = &frame.picture.as_ref().unwrap().lab else { panic!("this is another lab") };
    plan
}
