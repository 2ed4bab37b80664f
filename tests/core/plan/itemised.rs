//! The timeline and the bill of a pipeline.

use super::mixed::mixed;
use crate::support::{scenario, seeded, solve_in};
use beamlab::picture::chart::{Body, Chart, Paint, Texture};
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use serde_json::json;

fn chart(scenario: Scenario, name: &str) -> Option<Chart> {
    solve_in("plan", "heft", scenario)
        .charts(&Default::default())
        .into_iter()
        .find(|chart| chart.name == name)
}

#[test]
fn the_critical_path_follows_dependencies_and_busy_machines() {
    // On m, a runs until 10 and holds up b until 18. Then c follows b on n, where d was done long before.
    let timeline = chart(
        scenario(json!({
            "version": 1,
            "machines": [{"name": "m"}, {"name": "n"}],
            "tasks": [
                {"name": "a", "times": {"m": 10}},
                {"name": "b", "times": {"m": 8}},
                {"name": "c", "times": {"n": 1}, "after": ["b"]},
                {"name": "d", "times": {"n": 3}},
            ],
        })),
        "timeline",
    );
    let Body::Lanes(lanes) = timeline.unwrap().body else { panic!() };
    let bars = lanes.lanes.iter().flat_map(|lane| &lane.bars);
    let critical: Vec<_> =
        bars.filter(|bar| bar.look.texture == Texture::Thin).map(|bar| (bar.start, bar.finish)).collect();
    assert_eq!(critical, [(0.0, 10.0), (10.0, 18.0), (18.0, 19.0)]);
    assert_eq!(
        lanes.arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect::<Vec<_>>(),
        [((0, 18.0), (1, 18.0))]
    );
}

#[test]
fn tied_critical_paths_are_all_marked() {
    // Both branches take 10 s and hold up the join. The third has a second to spare.
    let task = |name, machine: &str, seconds, after: &[&str]| json!({"name": name, "times": {machine: seconds}, "after": after});
    let scenario = scenario(json!({
        "version": 1,
        "machines": [{"name": "m"}, {"name": "n"}, {"name": "o"}],
        "tasks": [task("a", "m", 10, &[]), task("b", "n", 10, &[]), task("c", "o", 9, &[]), task("join", "o", 1, &["a", "b", "c"])],
    }));
    let Body::Lanes(lanes) = chart(scenario, "timeline").unwrap().body else { panic!() };
    let bars = lanes.lanes.iter().flat_map(|lane| &lane.bars);
    let critical: Vec<_> =
        bars.filter(|bar| bar.look.texture == Texture::Thin).map(|bar| (bar.start, bar.finish)).collect();
    assert_eq!(critical, [(0.0, 10.0), (0.0, 10.0), (10.0, 11.0)]);
    assert_eq!(lanes.arrows.iter().map(|arrow| arrow.look.paint).collect::<Vec<_>>(), [Paint::Accent; 2]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_items_of_a_bill_add_up_to_the_cost(case in mixed(6)) {
        let scenario = case.scenario(json!({}));
        let cost = solve_in("plan", "heft", scenario.clone()).front().first().map_or(0.0, |point| point.cost);
        if let Some(Chart { body: Body::Stacks(stacks), .. }) = chart(scenario, "bill") {
            let total: f64 = stacks.rows.iter().take(1).flat_map(|row| &row.parts).map(|part| part.0).sum();
            prop_assert!((total - cost).abs() <= 1e-9 * cost, "{total} and {cost}");
        }
    }
}
