//! The dependency graph, and the examples of pipelines.

use crate::support::{points, scenario, solve_in};
use beamlab::base::number::equal;
use beamlab::picture::graph::Graph;
use beamlab::scenario::{Machine, examples};
use serde_json::json;

#[test]
fn arrows_point_right_and_an_edge_to_one_copy_can_be_removed() {
    let mut scenario = scenario(json!({"version": 1, "tasks": [
        {"name": "last", "after": ["mid", "first-1", "first-2"]}, {"name": "first", "count": 3},
        {"name": "mid", "after": ["first"]}, {"name": "alone"}]}));
    let graph = Graph::new(&scenario);
    assert_eq!(graph.cells, [(2, 0), (0, 0), (1, 0), (0, 1)]);
    assert_eq!(graph.edges, [(1, 0), (2, 0), (1, 2)]);
    scenario.set_wait((1, 0), false);
    scenario.set_wait((3, 0), true);
    assert_eq!(scenario.tasks[0].after, ["mid", "alone"]);
}

#[test]
fn hourly_billing_changes_the_cheapest_machine() {
    // Booting takes 120 s and sending 240 s; the work takes 2,800 s on fast and 4,200 s on slow.
    let mut scenario = examples::plan::HOURLY.scenario();
    let is_cheapest = |scenario: &beamlab::scenario::Scenario, makespan, cost| {
        let last = *points(solve_in("plan", "best", scenario.clone()).as_ref()).last().unwrap();
        equal(last.0, makespan) && equal(last.1, cost)
    };
    assert!(is_cheapest(&scenario, 3160.0, 3.5));
    (0..2).for_each(|row| scenario.row_mut::<Machine>(row).billing = 0.0);
    assert!(is_cheapest(&scenario, 4560.0, 4560.0 * 2.0 / 3600.0));
}
