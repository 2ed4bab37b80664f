//! The five experiments of Altran's dissertation.

use super::{column, nodes, result};
use crate::support::solve_in;
use beamlab::scenario::examples::place::*;
use beamlab::scenario::{Cluster, Task};
use std::collections::BTreeSet;

#[test]
fn app_a_stays_on_three_windows_nodes_where_round_robin_complies_one_time_in_ten() {
    let scenario = EXPERIMENT_1.scenario();
    let used = BTreeSet::from_iter(nodes("label-affinity", &scenario));
    assert_eq!(Vec::from_iter(used), ["azure-worker-01", "azure-worker-02", "oracle-worker-10"]);
    assert_eq!(result("label-affinity", &scenario)["metrics"]["compliance"], 1);
    assert_eq!(result("round-robin", &scenario)["metrics"]["compliance"], 0.1);
}

#[test]
fn apps_b_c_and_d_have_nine_nine_and_eight_nodes_and_all_comply() {
    let cluster = Cluster::new(EXPERIMENT_2.scenario());
    let eligible = |pod| cluster.machines().filter(|&node| cluster.obstacle(pod, node).is_none()).count();
    assert_eq!(cluster.tasks().step_by(50).map(eligible).collect::<Vec<_>>(), [9, 9, 8]);
    let metrics = &result("label-affinity", cluster.scenario())["metrics"];
    assert_eq!((&metrics["placed"], &metrics["compliance"]), (&150.into(), &1.into()));
}

#[test]
fn app_e_costs_what_table_14_says() {
    let scenario = EXPERIMENT_3.scenario();
    let used = nodes("label-affinity", &scenario);
    let counts = [1, 2, 3].map(|n| used.iter().filter(|node| **node == format!("gcp-worker-0{n}")).count());
    assert_eq!(counts, [17, 17, 16]);
    let metric = |policy, key: &str| result(policy, &scenario)["metrics"][key].as_f64().unwrap();
    assert!((metric("label-affinity", "pod_price") - 2.35).abs() < 1e-9);
    assert!((metric("round-robin", "pod_price") - 8.0054).abs() < 1e-9);
    assert!((metric("label-affinity", "node_price") - 3.0 * 0.047).abs() < 1e-9);
}

#[test]
fn app_f_has_an_affinity_equal_to_each_green_percentage() {
    let scenario = EXPERIMENT_4.scenario();
    let affinities = column(&*solve_in("place", "label-affinity", scenario.clone()), 0, "Affinity");
    let ruled_out: Vec<_> = affinities.iter().filter(|cell| cell.1 == "–").map(|cell| cell.0).collect();
    assert_eq!(
        ruled_out,
        ["aws-worker-02", "aws-worker-03", "aws-worker-04", "gcp-worker-02", "oracle-worker-09"]
    );
    for machine in scenario.machines.iter().filter(|machine| !ruled_out.contains(&&machine.name)) {
        assert_eq!(affinities[&machine.name], machine.labels["green_energy_perc"]);
    }
    let green =
        |name| &*scenario.machines.iter().find(|node| node.name == name).unwrap().labels["green_energy_perc"];
    let greens: Vec<_> = nodes("label-affinity", &scenario).into_iter().map(green).collect();
    assert_eq!(greens, ["100", "100", "100", "100", "100", "100", "88", "88", "88", "88"]);
}

#[test]
fn every_pod_of_the_four_large_runs_is_placed() {
    for count in [10, 100, 1_000, 2_000] {
        let mut scenario = EXPERIMENT_5.scenario();
        scenario.row_mut::<Task>(0).count = count;
        assert_eq!(result("label-affinity", &scenario)["metrics"]["placed"], count);
    }
}
