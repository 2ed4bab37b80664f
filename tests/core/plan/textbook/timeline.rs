//! Cores, leases and data in flight on the timeline.

use super::example;
use super::naive::cases;
use crate::support::{scenario, seeded, solve_in};
use beamlab::picture::chart::{Bar, Body, Lane, Lanes, Paint, Texture};
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use serde_json::json;

fn lanes(scenario: Scenario) -> Lanes {
    let charts = solve_in("plan", "heft", scenario).charts(&Default::default());
    let Body::Lanes(lanes) = charts.into_iter().find(|it| it.name == "timeline").unwrap().body else {
        panic!()
    };
    lanes
}

fn spans(lane: &Lane, texture: Texture) -> Vec<(f64, f64)> {
    lane.bars.iter().filter(|bar| bar.look.texture == texture).map(|bar| (bar.start, bar.finish)).collect()
}

#[test]
fn a_lease_begins_just_in_time_and_data_flies_until_it_arrives() {
    // a ends at 10, and its 30 MB take 6 s. So n boots from 12 for b at 16, and m waits from 10 until c at 21.
    let lanes = lanes(scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "bandwidth": 10}, {"name": "n", "bandwidth": 5, "startup": 4, "min_billing": 12}],
        "tasks": [
            {"name": "a", "times": {"m": 10}},
            {"name": "b", "times": {"n": 5}, "inputs": {"a": 30}},
            {"name": "c", "times": {"m": 2}, "after": ["b"]},
        ],
        "plan": {"bill": "rented"},
    })));
    let [m, n] = &lanes.lanes[..] else { panic!() };
    assert_eq!([spans(m, Texture::Band), spans(n, Texture::Band)], [[(0.0, 23.0)], [(12.0, 24.0)]]);
    assert_eq!([spans(m, Texture::Hatched), spans(n, Texture::Hatched)], [[(10.0, 21.0)], [(21.0, 24.0)]]);
    assert_eq!(spans(n, Texture::Solid), [(12.0, 16.0), (16.0, 21.0)]);
    assert_eq!(spans(m, Texture::Thin), [(0.0, 10.0), (21.0, 23.0)]);
    let flight = &lanes.arrows[0];
    assert_eq!((flight.from, flight.to, flight.look.paint), ((0, 10.0), (1, 16.0), Paint::Accent));
    assert_eq!(flight.look.detail, "a sends 30 MB to b: 6 s, from 10 s to 16 s.");
}

#[test]
fn sixteen_tasks_stand_in_sixteen_rows() {
    let lanes = lanes(example("plan-cores"));
    let rows =
        lanes.lanes[0].bars.iter().filter_map(|bar| bar.look.sub_rows).map(|it| (it.first, it.count, it.of));
    assert_eq!(rows.collect::<Vec<_>>(), (0..16).map(|row| (row, 1, 16)).collect::<Vec<_>>());
    assert_eq!(lanes.lanes[0].name, "16 cores of server");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_task_has_a_bar_that_nothing_else_in_its_lane_covers(case in cases(8)) {
        let scenario = case.scenario(3);
        let rows = |bar: &Bar| bar.look.sub_rows.map_or(0..u32::MAX, |rows| rows.first..rows.first + rows.count);
        let mut tasks = 0;
        for lane in lanes(scenario.clone()).lanes {
            let bars: Vec<&Bar> = lane.bars.iter().filter(|it| !matches!(it.look.texture, Texture::Band | Texture::Thin)).collect();
            tasks += bars.iter().filter(|bar| bar.look.task.is_some()).count() as u64;
            for (a, b) in bars.iter().enumerate().flat_map(|(index, a)| bars[..index].iter().map(move |b| (a, b))) {
                let are_apart = a.finish <= b.start || b.finish <= a.start || rows(a).end <= rows(b).start || rows(b).end <= rows(a).start;
                prop_assert!(are_apart, "{a:?} and {b:?}");
            }
        }
        prop_assert_eq!(tasks, scenario.task_count());
    }
}
