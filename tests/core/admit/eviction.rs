//! Whom a claim evicts, and what the eviction leaves behind.

use super::result;
use crate::support::scenario;
use beamlab::labs;
use beamlab::scenario::Scenario;
use serde_json::json;

/// `own` and `other` fill the pool at 0. At 1 the local stream leads, and needs half of it for a second.
fn full_pool() -> Scenario {
    scenario(json!({"version": 1, "machines": [{"name": "m", "cores": 4}], "admit": {"delta": 0}, "tasks": [
        {"name": "own", "work": 20, "cores": 2, "value": 1},
        {"name": "other", "work": 10, "cores": 2, "value": 2, "stream": "grid"},
        {"name": "urgent", "work": 1, "cores": 2, "value": 50, "arrival": 1},
    ]}))
}

#[test]
fn the_leader_spares_its_own_job_though_that_is_worth_less() {
    let result = result("two-stream", full_pool());
    let evicted = result["runs"].as_array().unwrap().iter().filter(|run| run["outcome"] == "evicted");
    assert_eq!(evicted.map(|run| &run["task"]).collect::<Vec<_>>(), ["other"]);
}

#[test]
fn no_round_begins_when_an_evicted_run_would_have_finished() {
    let mut run = labs::start(full_pool(), Some("admit"), Some("two-stream")).unwrap();
    let mut rounds = 0;
    while !run.status().is_finished {
        run.step();
        rounds += u32::from(run.status().is_milestone);
    }
    // At 0, 1, 2, 12 and 20, and not at 10.
    assert_eq!(rounds, 5);
}
