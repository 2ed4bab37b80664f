//! An export holds what the player shows, in every lab and at any step.

use super::rows;
use crate::support::Player;
use beamlab::engine::{Request, Target};
use beamlab::export::{Exports, Source};
use beamlab::picture::chart::{Body, Lane, Texture};
use beamlab::scenario::examples::{BY_LAB, Example};
use beamlab::scenario::link::Selection;
use beamlab::schedule::Metric;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Every part of a picture that is a `T`, wherever its lab keeps it.
fn parts<T: DeserializeOwned>(picture: &Value) -> Vec<T> {
    match picture {
        Value::Object(fields) => match T::deserialize(picture) {
            Ok(part) => vec![part],
            Err(_) => fields.values().flat_map(parts).collect(),
        },
        Value::Array(items) => items.iter().flat_map(parts).collect(),
        _ => Vec::new(),
    }
}

/// Its body stays JSON, in which the end of a run that never ends is null.
#[derive(Deserialize)]
struct ShownChart {
    name: String,
    body: Value,
}

fn check(exports: &Exports, picture: &Value, place: &str) {
    let shown: Vec<ShownChart> = parts(picture);
    assert!(shown.iter().any(|chart| chart.name == "timeline"), "{place}");
    for chart in exports.charts() {
        let twins: Vec<_> = shown.iter().filter(|other| other.name == chart.name).collect();
        let body = serde_json::to_value(&chart.body).unwrap();
        assert!(twins.is_empty() || twins.iter().any(|twin| twin.body == body), "{place}: {}", chart.name);
    }
    let timeline = exports.charts().iter().find(|chart| chart.name == "timeline").unwrap();
    let Body::Lanes(lanes) = &timeline.body else { panic!("{place}") };
    let bars = lanes.lanes.iter().flat_map(|lane| lane.bars.iter().map(move |bar| (lane, bar)));
    let runs = rows(&exports.file("runs.csv").unwrap());
    let runs: Vec<_> = runs[1..].iter().filter(|run| run[4] != "unscheduled").collect();
    let is_on =
        |run: &[String], lane: &Lane| lane.machine.as_ref().is_none_or(|machine| run[1] == machine.name);
    // Other textures stand for waits and transfers.
    for (lane, bar) in bars.clone().filter(|(_, bar)| bar.look.texture == Texture::Solid) {
        let Some(task) = &bar.look.task else { continue };
        assert!(runs.iter().any(|run| run[0] == task.name && is_on(run, lane)), "{place}: {bar:?} is no run");
    }
    // One bar may stand for several runs.
    for run in runs.iter().filter(|run| lanes.window.is_none() && run[4] == "done" && run[2] != run[3]) {
        let middle = (run[2].parse::<f64>().unwrap() + run[3].parse::<f64>().unwrap()) / 2.0;
        let is_drawn =
            bars.clone().any(|(lane, bar)| is_on(run, lane) && (bar.start..=bar.finish).contains(&middle));
        assert!(is_drawn, "{place}: {run:?} is not drawn");
    }
    let exported: Value = serde_json::from_str(&exports.file("metrics.json").unwrap()).unwrap();
    // A lab may also show gauges of the present instant, which are no results.
    for metric in parts::<Metric>(picture).iter().filter(|metric| exported.get(&metric.key).is_some()) {
        assert_eq!(exported[&metric.key].as_f64(), metric.value, "{place}: {}", metric.key);
    }
}

fn check_lab(lab: &str, examples: &[&Example]) {
    let selections = [
        Selection::default(),
        Selection { task: Some(1), machine: Some(1), window: Some((1.0, 20.0)), ..Selection::default() },
        Selection { deadline: Some(2500.0), ..Selection::default() },
        Selection { deadline: Some(2500.0), follows_search: true, ..Selection::default() },
        Selection { deadline: Some(0.001), ..Selection::default() },
        Selection { point: Some(4), ..Selection::default() },
    ];
    let scenario = examples[0].scenario();
    for item in beamlab::labs::menu::policies(lab).take(3) {
        let mut player = Player::open_in(lab, item.policy, &scenario, Target::Step(0));
        for step in [0, 1, 4, 13, 30, 300] {
            player.go(Target::Step(step));
            for selection in selections.into_iter().take(if item.lab == "plan" { 6 } else { 2 }) {
                let picture = serde_json::to_value(player.send(Request::Select(selection)).picture).unwrap();
                let source = Source {
                    lab: Some(item.lab.into()),
                    policy: Some(item.policy.into()),
                    step: Some(step),
                    selection,
                    ..Source::default()
                };
                let exports = Exports::new(scenario.clone(), source, &mut |_| true).unwrap();
                check(&exports, &picture, &format!("{lab}, {}, step {step}, {selection:?}", item.policy));
            }
        }
    }
}

#[test]
fn charts_runs_and_metrics_are_those_on_the_screen() {
    // A thread for each lab, so that one's failure does not hide another's.
    std::thread::scope(|scope| {
        for (lab, examples) in BY_LAB {
            scope.spawn(move || check_lab(lab, examples));
        }
    });
}

#[test]
fn a_step_beyond_the_end_is_the_end() {
    let scenario = || BY_LAB[0].1[0].scenario();
    let tree = |step| super::exports(scenario(), "plan", None, step).file("tree.svg").unwrap();
    assert!(tree(Some(1_000_000)) == tree(None));
}
