//! An export holds what the player shows, in every lab and at any step.

use super::rows;
use crate::support::Player;
use beamlab::engine::{Request, Target};
use beamlab::export::{Exports, Source};
use beamlab::picture::chart::{Body, Chart};
use beamlab::scenario::examples::BY_LAB;
use beamlab::scenario::link::Selection;
use beamlab::schedule::Metric;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeSet;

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

fn check(exports: &Exports, picture: &Value, place: &str) {
    let shown: Vec<Chart> = parts(picture);
    for chart in exports.charts() {
        let twins: Vec<&Chart> = shown.iter().filter(|other| other.name == chart.name).collect();
        assert!(
            twins.is_empty() || twins.iter().any(|twin| twin.body == chart.body),
            "{place}: {}",
            chart.name
        );
    }
    let timeline = shown.iter().find(|chart| chart.name == "timeline").expect(place);
    let Body::Lanes(lanes) = &timeline.body else { panic!("{place}") };
    let bars = lanes.lanes.iter().flat_map(|lane| lane.bars.iter().map(move |bar| (lane, bar)));
    let is_merged =
        bars.clone().any(|(_, bar)| bar.look.task.is_none() && bar.look.label.starts_with(char::is_numeric));
    let drawn: BTreeSet<_> = bars
        .filter_map(|(lane, bar)| Some((bar.look.task.clone()?.name, lane.machine.clone().map(|it| it.name))))
        .collect();
    let runs = rows(&exports.file("runs.csv").unwrap());
    // A run that has only just begun has no length to draw yet.
    let runs: Vec<_> = runs[1..].iter().filter(|run| run[4] != "unscheduled").collect();
    let is_of = |run: &[String], (task, machine): &(String, Option<String>)| {
        run[0] == *task && machine.as_ref().is_none_or(|machine| run[1] == *machine)
    };
    for bar in &drawn {
        assert!(runs.iter().any(|run| is_of(run, bar)), "{place}: {bar:?} is not among {runs:?}");
    }
    for run in
        runs.iter().filter(|run| !is_merged && lanes.window.is_none() && run[4] == "done" && run[2] != run[3])
    {
        assert!(drawn.iter().any(|bar| is_of(run, bar)), "{place}: {run:?} is not drawn");
    }
    let exported: Value = serde_json::from_str(&exports.file("metrics.json").unwrap()).unwrap();
    for metric in parts::<Metric>(picture) {
        assert_eq!(exported[&metric.key].as_f64(), metric.value, "{place}: {}", metric.key);
    }
}

#[test]
fn charts_runs_and_metrics_are_those_on_the_screen() {
    let selections = [
        Selection::default(),
        Selection { task: Some(1), machine: Some(1), window: Some((1.0, 20.0)), ..Selection::default() },
        Selection { deadline: Some(2500.0), ..Selection::default() },
        Selection { deadline: Some(2500.0), follows_search: true, ..Selection::default() },
        Selection { deadline: Some(0.001), ..Selection::default() },
        Selection { point: Some(4), ..Selection::default() },
    ];
    for (lab, examples) in BY_LAB {
        let scenario = examples[0].scenario();
        for item in beamlab::labs::menu::policies(lab).take(3) {
            let mut player = Player::open_in(lab, item.policy, &scenario, Target::Step(0));
            for step in [0, 1, 4, 13, 30, 300] {
                player.go(Target::Step(step));
                for selection in selections.into_iter().take(if item.lab == "plan" { 6 } else { 2 }) {
                    let picture =
                        serde_json::to_value(player.send(Request::Select(selection)).picture).unwrap();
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
}

#[test]
fn a_step_beyond_the_end_is_the_end() {
    let scenario = || BY_LAB[0].1[0].scenario();
    let tree = |step| super::exports(scenario(), "plan", None, step).file("tree.svg").unwrap();
    assert!(tree(Some(1_000_000)) == tree(None));
}
