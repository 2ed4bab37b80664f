//! What the page says about a pod.

use super::{cluster, result, shown};
use crate::support::{Player, solve_in};
use beamlab::base::wire;
use beamlab::engine::Target;
use beamlab::labs::{self, Picture};
use beamlab::picture::chart::Body;
use beamlab::scenario::examples::place::{ALL, EXPERIMENT_1};
use beamlab::scenario::rule::Rule;
use beamlab::scenario::{Scenario, Task};
use serde_json::json;

#[test]
fn a_pending_pod_counts_its_causes_and_names_the_rule_to_relax() {
    let mut scenario = EXPERIMENT_1.scenario();
    scenario.row_mut::<Task>(0).rules =
        ["os_type=eq-windows", "app_environment=eq-prod"].map(|rule| Rule::parse(rule).unwrap()).into();
    assert_eq!(
        result("label-affinity", &scenario)["unscheduled"][49]["reason"],
        "0 of 26 nodes: 22 fail os_type=eq-windows, 4 fail app_environment=eq-prod. \
         Relaxing os_type=eq-windows would open 9 nodes"
    );
    let run = solve_in("place", "label-affinity", scenario);
    assert_eq!(shown(&*run, None, None).explanation.as_ref().unwrap().relaxable, Some(0));
}

#[test]
fn any_node_says_why_it_was_not_chosen_as_things_stood_then() {
    let scenario = cluster(
        json!([
            {"name": "a", "count": 2, "cores": 2, "labels": {"os": "linux"}},
            {"name": "b", "cores": 0.5, "labels": {"os": "windows"}},
        ]),
        json!([{"name": "p", "count": 4, "rules": ["os=linux"]}]),
    );
    let run = solve_in("place", "label-affinity", scenario);
    let verdict =
        |pod, node| shown(&*run, Some(pod), Some(node)).explanation.clone().unwrap().verdict.unwrap();
    assert_eq!(
        verdict(0, 1),
        "Not a-2: it ties with a-1 at score 102 (affinity 1 + idle 100 + slots 1), and comes later in the list."
    );
    assert_eq!(verdict(1, 0), "Not a-1: it can take the pod, but has score 76.09, against score 102 on a-2.");
    assert_eq!(
        verdict(1, 2),
        "Not b: its os is \"windows\", which fails os=eq-linux; it has 0.5 of 0.5 cores free, and the pod needs 1."
    );
}

#[test]
fn a_step_of_each_example_looks_the_same_however_it_was_reached() {
    for example in ALL {
        let (scenario, policy) = (example.scenario(), example.policy.unwrap_or("label-affinity"));
        let direct = Player::open_in("place", policy, &scenario, Target::Step(7)).settle();
        let mut player = Player::open_in("place", policy, &scenario, Target::End);
        let end = player.settle().picture.unwrap();
        assert_eq!(wire::read::<Picture>(&wire::write(&end)), Picture::clone(&end));
        assert_eq!(player.go(Target::Step(7)).picture, direct.picture, "{}", example.title);
    }
}

#[test]
fn an_empty_scenario_is_finished_and_pods_without_nodes_say_so() {
    let run = labs::start(Scenario::default(), Some("place"), None).unwrap();
    assert!(run.status().is_finished);
    assert!(shown(&*run, Some(3), Some(3)).explanation.is_none());
    let homeless = cluster(json!([]), json!([{"name": "p"}]));
    assert_eq!(result("kubernetes", &homeless)["unscheduled"][0]["reason"], "there are no nodes");
}

#[test]
fn the_map_rings_a_node_that_was_chosen_and_not_one_that_a_pod_is_bound_to() {
    let ringed = |last_pod: serde_json::Value| {
        let scenario = cluster(json!([{"name": "a"}]), json!([last_pod]));
        let map = shown(&*solve_in("place", "spread", scenario), None, None).map.clone();
        let Body::Tiles(tiles) = &map.body else { panic!("a map has tiles") };
        tiles.groups[0].1[0].look.is_current
    };
    assert!(ringed(json!({"name": "free"})));
    assert!(!ringed(json!({"name": "bound", "node": "a"})));
}
