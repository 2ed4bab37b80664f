//! Comparisons in every lab, and the hypervolume.

use crate::support::seeded;
use beamlab::engine;
use beamlab::experiment::compare::fronts::{JointFront, hypervolume};
use beamlab::experiment::{self, Budget, Comparison, ComparisonSetup};
use beamlab::picture::chart::Body;
use beamlab::scenario::{Scenario, examples};
use beamlab::schedule::Point;
use proptest::prelude::*;
use serde_json::Value;

const STEPS: u64 = 1000;

fn front(pairs: &[(f64, f64)]) -> Vec<Point> {
    pairs.iter().map(|&(makespan, cost)| Point { makespan, cost }).collect()
}

fn compare(lab: &str, scenario: &Scenario, steps: Option<u64>) -> Comparison {
    let setup = ComparisonSetup {
        lab: lab.into(),
        policies: experiment::policies(lab, &[]).unwrap(),
        budget: Budget { steps, ..Budget::default() },
        is_timed: false,
        is_drawn: true,
        currency: "$".into(),
    };
    let entries = (0..setup.policies.len()).rev().map(|index| setup.run(scenario, index, &|| 0.0)).collect();
    Comparison::new(setup, entries)
}

#[test]
fn a_lost_point_costs_the_area_that_only_it_beats() {
    let whole = front(&[(12.0, 96.0), (15.0, 51.0), (30.0, 48.0), (45.0, 45.0)]);
    let joint_front =
        JointFront::new([front(&[(50.0, 200.0), (12.0, 97.0)]), whole.clone()].concat()).unwrap();
    assert!(joint_front.reference.covers(Point { makespan: 48.3, cost: 101.1 }));
    let (lost, rest) = (3.0 * 5.1, 15.0 * 50.1 + 15.0 * 53.1 + 3.3 * 56.1);
    assert!((joint_front.share(&whole[1..]) - rest / (lost + rest)).abs() < 1e-12);
    assert_eq!([joint_front.share(&whole), joint_front.share(&front(&[(50.0, 200.0)]))], [1.0, 0.0]);

    let free = JointFront::new(front(&[(10.0, 0.0), (10.5, 0.0)])).unwrap();
    assert!((free.share(&front(&[(10.5, 0.0)])) - 0.5).abs() < 1e-12);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn hypervolume_counts_the_beaten_squares(mut pairs in prop::collection::vec((0..14u8, 0..14u8), 0..8)) {
        pairs.sort_unstable();
        let squares = (0..10).flat_map(|x| (0..12).map(move |y| (x, y)));
        let beaten = squares.filter(|&(x, y)| pairs.iter().any(|&(a, b)| a <= x && b <= y)).count();
        let points: Vec<_> = pairs.iter().map(|&(a, b)| (a.into(), b.into())).collect();
        prop_assert_eq!(hypervolume(&front(&points), Point { makespan: 10.0, cost: 12.0 }), beaten as f64);
    }
}

#[test]
fn in_every_lab_each_policy_reports_what_it_does_alone_and_timelines_share_one_end() {
    for (lab, examples) in examples::BY_LAB {
        let Some(scenario) = examples.first().map(|example| example.scenario()) else { continue };
        let comparison = compare(lab, &scenario, Some(STEPS));
        let output: Value = serde_json::from_str(&comparison.json()).unwrap();
        let runs = output["runs"].as_array().unwrap();
        assert_eq!(runs.len(), experiment::policies(lab, &[]).unwrap().len());
        for run in runs {
            for metric in engine::solve(scenario.clone(), lab, run["policy"].as_str(), Some(STEPS), |_| true)
                .unwrap()
                .metrics()
            {
                assert_eq!(run["metrics"][&metric.key].as_f64(), metric.value, "{lab}: {}", metric.key);
            }
        }
        let timelines = comparison.charts().into_iter().filter(|chart| chart.name.starts_with("timeline-"));
        let ends: Vec<f64> = timelines
            .filter_map(|chart| if let Body::Lanes(lanes) = chart.body { Some(lanes.end) } else { None })
            .collect();
        assert!(ends.len() == runs.len() && ends.iter().all(|&end| end == ends[0]), "{lab}");
    }
}

#[test]
fn an_empty_scenario_can_be_compared_in_every_lab() {
    for lab in beamlab::labs::menu::labs().map(|item| item.lab) {
        let comparison = compare(lab, &Scenario::default(), Some(10));
        assert_eq!(comparison.csv().lines().count(), comparison.result_table().rows.len() + 1);
        comparison.charts();
    }
}

#[test]
fn the_exact_policies_share_one_front_and_every_star() {
    let comparison = compare("plan", &examples::FIRST_VISIT.scenario(), Some(STEPS));
    let Body::Lines(overlay) = &comparison.charts()[0].body else { panic!("the fronts come first") };
    assert!(overlay.series[0].name.starts_with("staged = best = brute-force"));
    let result_table = comparison.result_table();
    let quality = |policy: &str| &result_table.rows.iter().find(|row| row[0].text == policy).unwrap()[2];
    assert!(quality("brute-force").is_best && quality("staged").text == "100%");
    assert!(!quality("round-robin").is_best);
}
