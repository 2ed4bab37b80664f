//! The front's axes, and a timeline's colours and curve of utilisation.

use super::charts::{faults, texts};
use crate::support::scenario;
use beamlab::export::{Exports, Source};
use beamlab::picture::chart::colours::stem;
use beamlab::picture::chart::draw::front::FrontDrawing;
use beamlab::picture::chart::draw::{Room, draw, legend};
use beamlab::picture::chart::{Body, Chart, Lanes, Paint};
use beamlab::scenario::Scenario;
use beamlab::scenario::chart_options::{ChartOptions, Colouring, FrontView};
use beamlab::scenario::examples::{BY_LAB, FIRST_VISIT};
use beamlab::scenario::link::{self, Selection};
use serde_json::json;

/// Frozen: it stands for the links that hold the charts' options.
const FROZEN: &str = include_str!("../../fixtures/link-v1-charts.txt");

fn exported(
    scenario: Scenario,
    (lab, policy): (&str, Option<&str>),
    step: Option<u64>,
    charts: ChartOptions,
) -> Exports {
    let selection = Selection { charts, ..Selection::default() };
    let source = Source {
        lab: Some(lab.into()),
        policy: policy.map(Into::into),
        step,
        selection,
        ..Source::default()
    };
    Exports::new(scenario, source, &mut |_| true).unwrap()
}

fn named(exports: &Exports, name: &str) -> Chart {
    exports.charts().iter().find(|chart| chart.name == name).unwrap().clone()
}

fn lanes(chart: &Chart) -> &Lanes {
    let Body::Lanes(lanes) = &chart.body else { panic!("a timeline has lanes") };
    lanes
}

const WITH_CURVE: ChartOptions = ChartOptions {
    is_tree_whole: false,
    front: FrontView { is_logarithmic: false, window: None },
    colouring: Colouring::Stem,
    shows_utilisation: true,
};

#[test]
fn the_frozen_link_with_chart_options_opens_and_is_written_alike() {
    let frozen = FROZEN.trim();
    let scenario = link::decode_scenario(frozen).unwrap();
    let view = link::decode_view(frozen, &scenario, &[]).unwrap();
    let charts = view.selection.charts;
    assert!(charts.is_tree_whole && charts.shows_utilisation);
    assert_eq!(charts.front, FrontView { is_logarithmic: true, window: Some((30.0, 90.5)) });
    assert_eq!(charts.colouring.key(&scenario).unwrap(), "team name");
    assert!(frozen.ends_with(&link::encode_view(&scenario, &view, &[])));
    assert!(link::decode_view("#colour=label:zone", &scenario, &[]).is_err());
}

#[test]
fn a_stem_is_a_name_without_its_numbering() {
    let stems = [
        ("align-3", "align"),
        ("t12", "t"),
        ("bowtie A", "bowtie"),
        ("mProject_ID0000042", "mProject"),
        ("run_bowtie2_ID07", "run_bowtie2"),
        ("RNASEQ:FASTQC (sample 1)", "RNASEQ:FASTQC"),
        ("s3-upload-1-2", "s3-upload"),
        ("merge", "merge"),
        ("2048", "2048"),
        ("(é)", "(é)"),
    ];
    assert_eq!(stems.map(|(name, _)| (name, stem(name))), stems);
}

#[test]
fn tasks_are_coloured_by_stem_or_by_their_own_label_or_their_machines() {
    let scenario = scenario(json!({
        "version": 1,
        "machines": [{"name": "a", "labels": {"team": "red"}}, {"name": "b"}],
        "tasks": [
            {"name": "map_1", "work": 10, "labels": {"team": "blue"}},
            {"name": "map_2", "work": 10},
            {"name": "reduce", "work": 10},
        ],
    }));
    let coloured = |colouring| {
        let charts = ChartOptions { colouring, ..ChartOptions::default() };
        let chart =
            named(&exported(scenario.clone(), ("plan", Some("round-robin")), None, charts), "timeline");
        let bars =
            lanes(&chart).lanes.iter().flat_map(|lane| &lane.bars).filter(|bar| bar.look.task.is_some());
        let words: Vec<String> = legend(&chart).into_iter().map(|entry| entry.words).collect();
        (bars.map(|bar| bar.look.paint).collect::<Vec<_>>(), words.join(", "))
    };
    // The lanes hold map_1 and reduce, and then map_2.
    let (paints, words) = coloured(Colouring::Stem);
    assert_eq!(paints, [Paint::Series(0), Paint::Series(1), Paint::Series(0)]);
    assert!(words.starts_with("map, reduce, "), "{words}");
    let (paints, words) = coloured(Colouring::by_key(&scenario, "team").unwrap());
    assert_eq!(paints, [Paint::Series(0), Paint::Series(1), Paint::Neutral]);
    assert!(words.starts_with("team=blue, team=red, no team, "), "{words}");
}

#[test]
fn the_curve_of_utilisation_matches_cases_on_paper() {
    let tasks = json!([{"name": "wide", "work": 10, "cores": 3}, {"name": "late", "work": 20, "arrival": 4}]);
    let one = scenario(json!({"version": 1, "machines": [{"name": "m", "cores": 4}], "tasks": tasks}));
    let chart = named(&exported(one, ("queue", None), None, WITH_CURVE), "timeline");
    let curve = lanes(&chart).utilisation.as_ref().unwrap();
    assert_eq!(
        (curve.capacity, &curve.points[..]),
        (4.0, &[(0.0, 3.0), (4.0, 4.0), (10.0, 1.0), (24.0, 0.0)][..])
    );

    // After three steps, medium works for 30 minutes and small for an hour.
    let chart = named(&exported(FIRST_VISIT.scenario(), ("plan", None), Some(3), WITH_CURVE), "timeline");
    let curve = lanes(&chart).utilisation.as_ref().unwrap();
    assert_eq!((curve.capacity, &curve.points[..]), (3.0, &[(0.0, 2.0), (1800.0, 1.0), (3600.0, 0.0)][..]));
}

#[test]
fn every_lab_has_a_legible_curve_within_its_capacity() {
    for (lab, examples) in BY_LAB {
        for example in examples {
            let chart =
                named(&exported(example.scenario(), (lab, example.policy), Some(60), WITH_CURVE), "timeline");
            let curve = lanes(&chart).utilisation.as_ref().unwrap();
            let peak = curve.points.iter().map(|point| point.1).fold(0.0, f64::max);
            assert!(0.0 < peak && peak <= curve.capacity, "{}: {peak} of {}", example.title, curve.capacity);
            for (width, height) in [(300.0, 100.0), (1200.0, 400.0)] {
                let drawing = draw(&chart, Room { width, height, is_fixed: true, window: None });
                assert_eq!(faults(&drawing), [""; 0], "{}", example.title);
            }
        }
    }
}

#[test]
fn on_logarithmic_axes_equal_ratios_are_equal_distances_and_zooming_keeps_what_is_in_the_window() {
    // One task of 10, 100 or 1,000 seconds, for 100, 10 or 1.
    let machine =
        |speed: f64| json!({"name": format!("m{speed}"), "speed": speed, "price": 3.6 * speed * speed});
    let machines = [1.0, 10.0, 100.0].map(machine);
    let scenario =
        scenario(json!({"version": 1, "machines": machines, "tasks": [{"name": "t", "work": 1000}]}));
    let chart_of = |front| {
        named(
            &exported(
                scenario.clone(),
                ("plan", None),
                None,
                ChartOptions { front, ..ChartOptions::default() },
            ),
            "front",
        )
    };
    let drawn = |front| {
        let Body::Front(front) = chart_of(front).body else { panic!("it is a front") };
        let drawing = FrontDrawing::new(&front, (500.0, 300.0));
        (front.marks.iter().map(|mark| drawing.plane.at(mark.point)).collect::<Vec<_>>(), drawing)
    };
    let (at, drawing) = drawn(FrontView { is_logarithmic: true, window: None });
    assert!(
        (at[0].0 + at[2].0 - 2.0 * at[1].0).abs() < 1e-6 && (at[0].1 + at[2].1 - 2.0 * at[1].1).abs() < 1e-6
    );
    let written: Vec<&str> = texts(&drawing.behind).into_iter().map(|text| text.0).collect();
    assert!(
        ["10", "100", "1,000", "1.00", "100.00", "Cost, $ (log)"].iter().all(|text| written.contains(text)),
        "{written:?}"
    );

    let (_, zoomed) = drawn(FrontView { is_logarithmic: false, window: Some((50.0, 150.0)) });
    assert_eq!(zoomed.signs.iter().map(|sign| sign.0).collect::<Vec<_>>(), [1]);
    let (_, astray) = drawn(FrontView { is_logarithmic: false, window: Some((5e3, 6e3)) });
    assert_eq!(astray.signs.len(), 3);
    for (width, height) in [(290.0, 90.0), (520.0, 250.0)] {
        let chart = chart_of(FrontView { is_logarithmic: true, window: None });
        assert_eq!(faults(&draw(&chart, Room { width, height, is_fixed: true, window: None })), [""; 0]);
    }
}
