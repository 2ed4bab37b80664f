//! Each policy and each kind of rule, on cases worked out on paper.

use super::{cluster, column, nodes, result};
use crate::support::{errors, solve_in};
use beamlab::scenario::Scenario;
use serde_json::{Value, json};

fn cells(policy: &str, scenario: &Scenario, pod: u32, title: &str) -> Vec<String> {
    column(&*solve_in("place", policy, scenario.clone()), pod, title).into_values().collect()
}

fn zones(counts: [u32; 3]) -> Value {
    let zone = |(name, count)| json!({"name": name, "count": count, "cores": 100, "labels": {"zone": name}});
    ["a", "b", "c"].into_iter().zip(counts).map(zone).collect()
}

#[test]
fn strength_is_the_ratio_and_a_divisor_of_zero_or_less_is_tamed() {
    for (rule, label, affinity) in [
        ("n=gt-20", "80", "4"),
        ("n=ge-0", "7", "7"),
        ("n=gt--5", "7", "1"),
        ("n=le-0.15", "0,05", "3"),
        ("n=lt-6", "0", "6"),
        ("n=lt-6", "-2", "1"),
        ("n=eq_-x.5", "x", "5"),
        ("n=gt_-1", "many", "0"),
    ] {
        let scenario =
            cluster(json!([{"name": "a", "labels": {"n": label}}]), json!([{"name": "p", "rules": [rule]}]));
        assert_eq!(cells("label-affinity", &scenario, 0, "Affinity"), [affinity], "{rule} on {label}");
    }
}

#[test]
fn the_six_policies_part_ways() {
    // "a" meets one heavy preference and is three-quarters full, "b" meets two light ones, and "c" none.
    let scenario = cluster(
        json!([
            {"name": "a", "cores": 4, "memory": 4, "slots": 10, "labels": {"x": 1}},
            {"name": "b", "cores": 4, "memory": 8, "slots": 10, "labels": {"y": 1, "z": 1}},
            {"name": "c", "cores": 4},
        ]),
        json!([
            {"name": "old", "cores": 3, "memory": 3, "node": "a"},
            {"name": "small", "cores": 1, "memory": 1, "node": "b"},
            {"name": "new", "memory": 1, "rules": ["x=eq_-1.9", "y=eq_-1", "z=eq_-1"]},
        ]),
    );
    // 9 + 25 − 9, then 2 + 81.25 − 9, then 0 + 100 + 1.
    assert_eq!(cells("label-affinity", &scenario, 2, "Score"), ["25", "74.25", "101"]);
    // Free: 0, (50 + 75) / 2 and (75 + 100) / 2. Balance: 100, 87 and 87. Prefers: 200, 2 × 22 and 0. Taints: 300.
    assert_eq!(cells("kubernetes", &scenario, 2, "Score"), ["600", "493", "474"]);
    let policies = ["label-affinity", "label-first", "bin-pack", "kubernetes", "spread", "round-robin"];
    assert_eq!(policies.map(|policy| nodes(policy, &scenario).remove(2)), ["c", "b", "a", "a", "c", "a"]);
}

#[test]
fn idleness_counts_a_gpu_and_leaves_out_what_is_unlimited() {
    let scenario = cluster(
        json!([{"name": "a", "cores": 4, "memory": 8, "resources": {"gpu": 1}}, {"name": "b", "cores": 4}]),
        json!([
            {"name": "p", "memory": 2, "needs": {"gpu": 1}, "node": "a"},
            {"name": "q", "memory": 2, "node": "b"},
            {"name": "r"},
        ]),
    );
    assert_eq!(cells("spread", &scenario, 2, "Idle %"), ["50", "75"]);
}

#[test]
fn bin_pack_fills_a_node_before_the_next_and_a_node_has_110_slots() {
    let scenario =
        cluster(json!([{"name": "n", "count": 3}]), json!([{"name": "p", "count": 120, "cores": 0.001}]));
    assert_eq!(nodes("bin-pack", &scenario), [vec!["n-1"; 110], vec!["n-2"; 10]].concat());
}

#[test]
fn only_kubernetes_avoids_a_soft_taint_and_every_policy_a_hard_one() {
    let scenario = cluster(
        json!([{"name": "hard", "taints": ["k:NoSchedule"]}, {"name": "soft", "taints": ["k:PreferNoSchedule"]}, {"name": "clean"}]),
        json!([{"name": "p"}]),
    );
    let policies = ["kubernetes", "label-affinity", "round-robin"];
    assert_eq!(policies.map(|policy| nodes(policy, &scenario).remove(0)), ["clean", "soft", "soft"]);
}

#[test]
fn a_bound_pod_has_first_claim_and_passes_a_cordon_but_not_no_execute() {
    let scenario = cluster(
        json!([{"name": "a", "taints": ["k:NoSchedule"]}, {"name": "b"}, {"name": "c", "taints": ["k:NoExecute"]}]),
        json!([{"name": "free"}, {"name": "p", "node": "a"}, {"name": "q", "node": "b"}, {"name": "r", "node": "c"}, {"name": "s", "node": "d"}]),
    );
    assert_eq!(nodes("kubernetes", &scenario), ["a", "b"]);
    let left = &result("kubernetes", &scenario)["unscheduled"];
    assert_eq!(
        left[1]["reason"],
        "its own node, c, has the taint k:NoExecute. Tolerating k:NoExecute would open 1 node"
    );
    assert!(
        left[2]["reason"].as_str().unwrap().starts_with("it is bound to \"d\", and no node has that name")
    );
}

#[test]
fn a_daemon_has_a_copy_on_each_node_that_admits_it() {
    let scenario = cluster(zones([2, 1, 1]), json!([{"name": "d", "daemon": true, "rules": ["zone=ne-b"]}]));
    assert_eq!(scenario.tasks[0].count, 3);
    assert_eq!(nodes("bin-pack", &scenario), ["a-1", "a-2", "c"]);
}

#[test]
fn a_placed_pod_keeps_others_out_of_its_zone() {
    let scenario = cluster(
        zones([2, 1, 0]),
        json!([{"name": "shy", "apart": [{"pods": ["app=loud"], "by": "zone"}]}, {"name": "loud", "count": 2, "labels": {"app": "loud"}}]),
    );
    assert_eq!(nodes("label-affinity", &scenario), ["a-1", "b", "b"]);
    assert_eq!(result("round-robin", &scenario)["metrics"]["compliance"], 2.0 / 3.0);
}

#[test]
fn a_pod_waits_for_the_one_that_it_must_be_near_unless_it_is_such_a_pod_itself() {
    let near = json!([{"pods": ["app=db"], "by": "zone"}]);
    let waits = json!([{"name": "cache", "near": near}, {"name": "db", "labels": {"app": "db"}, "rules": ["zone=c"]}]);
    assert_eq!(nodes("kubernetes", &cluster(zones([1, 1, 1]), waits)), ["c", "c"]);
    let flocks = json!([{"name": "db", "count": 3, "labels": {"app": "db"}, "near": near}]);
    assert_eq!(nodes("kubernetes", &cluster(zones([2, 1, 1]), flocks)), ["a-1", "a-2", "a-1"]);
}

#[test]
fn a_spread_counts_the_places_that_kubernetes_counts() {
    let placed = |machines: Value, spread: Value, rules: Value| {
        let tasks =
            json!([{"name": "p", "count": 4, "labels": {"app": "p"}, "spread": [spread], "rules": rules}]);
        nodes("bin-pack", &cluster(machines, tasks)).concat()
    };
    let three = || zones([1, 1, 1]);
    assert_eq!(placed(three(), json!({"by": "zone"}), json!([])), "abca");
    assert_eq!(placed(three(), json!({"by": "zone", "max_skew": 2}), json!([])), "aabb");
    assert_eq!(placed(three(), json!({"by": "zone", "min_domains": 4}), json!([])), "abc");
    assert_eq!(placed(three(), json!({"by": "zone"}), json!(["zone=ne-c"])), "abab");
    assert_eq!(placed(three(), json!({"by": "zone", "ignore_rules": true}), json!(["zone=ne-c"])), "ab");
    assert_eq!(placed(three(), json!({"by": "rack"}), json!([])), "");
    let mut tainted = three();
    tainted[2]["taints"] = json!(["k:NoSchedule"]);
    assert_eq!(placed(tainted.clone(), json!({"by": "zone"}), json!([])), "ab");
    assert_eq!(placed(tainted, json!({"by": "zone", "honor_taints": true}), json!([])), "abab");
}

#[test]
fn kubernetes_scores_preferences_about_other_pods() {
    let scenario = |last: Value| {
        let db = |node, count| json!({"name": format!("on {node}"), "count": count, "node": node, "labels": {"app": "db"}});
        cluster(zones([1, 1, 1]), json!([db("a", 3), db("b", 1), last]))
    };
    let near = scenario(json!({"name": "p", "near": [{"pods": ["app=db"], "prefer": true, "weight": 5}]}));
    assert_eq!(cells("kubernetes", &near, 4, "Near"), ["200", "66", "0"]);
    let apart = scenario(json!({"name": "p", "apart": [{"pods": ["app=db"], "prefer": true}]}));
    assert_eq!(cells("kubernetes", &apart, 4, "Near"), ["0", "132", "200"]);
    // 3, 1 and 0 pods × ln(3 + 2) round to 5, 2 and 0.
    let spread =
        scenario(json!({"name": "p", "spread": [{"pods": ["app=db"], "by": "zone", "prefer": true}]}));
    assert_eq!(cells("kubernetes", &spread, 4, "Spread"), ["0", "120", "200"]);
    // Replicas spread by node with a skew of 3: ln 5 + 2 rounds to 4, against 2.
    let replicas = cluster(zones([1, 1, 1]), json!([{"name": "p", "count": 2}]));
    assert_eq!(cells("kubernetes", &replicas, 1, "Spread"), ["100", "200", "200"]);
}

#[test]
fn a_slip_in_the_fields_of_a_pod_is_refused_at_its_place() {
    let text = json!({"version": 1, "tasks": [
        {"name": "a", "spread": [{"max_skew": 0}], "near": [{"pods": ["x=eq_-1"]}]},
        {"name": "b", "autoscale": {"min": 2, "load": [[5, 1], [5, 2]]}},
        {"name": "c", "daemon": true, "node": "n"},
        {"name": "d", "work": 1, "autoscale": {"load": [[0, 1]]}},
    ]});
    let places: Vec<_> =
        errors(&text.to_string()).iter().map(|line| line.split(':').next().unwrap().to_owned()).collect();
    let expected = [
        "[0].near[0].pods",
        "[0].spread[0].max_skew",
        "[1].autoscale.min",
        "[1].autoscale.load[1]",
        "[2].daemon",
        "[3].autoscale",
    ];
    assert_eq!(places, expected.map(|place| format!("tasks{place}")));
}
