//! How the scores about other pods enter Kubernetes' sum.

use super::{cluster, column, nodes};
use crate::support::solve_in;
use beamlab::scenario::Scenario;
use serde_json::json;

fn cells(scenario: &Scenario, pod: u32, title: &str) -> Vec<String> {
    column(&*solve_in("place", "kubernetes", scenario.clone()), pod, title).into_values().collect()
}

#[test]
fn the_pull_of_a_pod_outweighs_the_room_that_it_takes() {
    let scenario = cluster(
        json!([{"name": "n", "count": 2, "cores": 4}]),
        json!([
            {"name": "db", "node": "n-2", "labels": {"app": "db"}},
            {"name": "cache", "near": [{"pods": ["app=db"], "prefer": true}]},
        ]),
    );
    // Free: (75 + 100) / 2 and (50 + 100) / 2. Balance: 87 and 75. Taints: 300. Near: 0 and 200.
    assert_eq!(cells(&scenario, 1, "Score"), ["474", "650"]);
    assert_eq!(nodes("kubernetes", &scenario), ["n-2", "n-2"]);
}

#[test]
fn with_none_of_its_kind_placed_every_zone_has_the_full_spread_score_and_a_node_in_no_zone_has_none() {
    let scenario = cluster(
        json!([{"name": "a"}, {"name": "b", "labels": {"zone": "b"}}, {"name": "c", "labels": {"zone": "c"}}]),
        json!([{"name": "p", "spread": [{"pods": ["app=db"], "by": "zone", "prefer": true}]}]),
    );
    assert_eq!(cells(&scenario, 0, "Spread"), ["0", "200", "200"]);
    assert_eq!(nodes("kubernetes", &scenario), ["b"]);
}
