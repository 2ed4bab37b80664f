//! Pods that finish, outages and the autoscaler.

use super::{cluster, result, shown};
use crate::support::solve_in;
use beamlab::labs;
use beamlab::picture::chart::Body;
use beamlab::scenario::Scenario;
use serde_json::json;

fn runs(scenario: &Scenario) -> Vec<String> {
    let result = result("label-affinity", scenario);
    let fields = ["task", "machine", "start", "finish", "outcome"];
    let line =
        |run: &serde_json::Value| fields.map(|field| run[field].to_string().replace('"', "")).join(" ");
    result["runs"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn pending_pods_are_tried_again_by_arrival_and_a_small_one_may_pass_a_large_one() {
    let scenario = cluster(
        json!([{"name": "n", "cores": 2, "speed": 2}]),
        json!([
            {"name": "late", "work": 20, "arrival": 3},
            {"name": "wide", "work": 20, "cores": 2, "arrival": 1},
            {"name": "long", "work": 60},
            {"name": "short", "work": 20},
        ]),
    );
    assert_eq!(
        runs(&scenario),
        ["long n 0 30 done", "short n 0 10 done", "late n 10 20 done", "wide n 30 40 done"]
    );
}

#[test]
fn an_outage_sends_pods_back_to_start_over_and_overlapping_outages_are_one() {
    let scenario = cluster(
        json!([{"name": "a", "cores": 2, "outages": [{"from": 20, "to": 70}, {"from": 10, "to": 30}]}, {"name": "b"}]),
        json!([{"name": "job", "work": 100}, {"name": "stuck", "node": "a", "cores": 0}]),
    );
    assert_eq!(runs(&scenario), ["stuck a 0 10 stopped", "job b 0 100 done", "stuck a 70 null running"]);
    let scenario = cluster(
        json!([{"name": "a", "outages": [{"from": 10, "to": 50}]}, {"name": "b"}]),
        json!([{"name": "job", "work": 100}]),
    );
    assert_eq!(runs(&scenario), ["job a 0 10 stopped", "job b 10 110 done"]);
}

#[test]
fn the_autoscaler_follows_equation_4_1_until_the_last_point() {
    // At 15, 30, 45 and 60 s the demand is 1.5, 3, 1.5 and 0 cores, and a pod should carry 0.5.
    let scenario = cluster(
        json!([{"name": "n", "cores": 8}]),
        json!([
            {"name": "w", "count": 4, "autoscale": {"min": 2, "target": 0.5, "load": [[0, 0], [30, 3], [60, 0]]}},
            {"name": "late", "arrival": 61},
        ]),
    );
    assert_eq!(
        runs(&scenario),
        ["w-1 n 0 null running", "w-2 n 0 null running", "w-3 n 15 60 stopped", "w-4 n 30 45 stopped"]
    );
    let result = result("label-affinity", &scenario);
    assert_eq!(result["metrics"]["pending"], 0);
    assert_eq!(result["unscheduled"][2]["reason"], "the load curve ends the run before it arrives");
    let mut run = labs::start(scenario, Some("place"), None).unwrap();
    (0..5).for_each(|_| run.step());
    assert_eq!(
        run.picture(&Default::default()).sentence,
        "At 30 s, w needs 3 cores, 100% of what its 3 running pods request: ⌈3 × 100% ÷ 50%⌉ = 6. \
         It is held at its maximum of 4 and adds 1 pod."
    );
}

#[test]
fn a_load_curve_of_years_is_refused_at_once() {
    let scenario = cluster(json!([]), json!([{"name": "w", "autoscale": {"load": [[1e12, 1]]}}]));
    let refusal = labs::start(scenario, Some("place"), None).err().unwrap().to_string();
    assert!(refusal.contains("limit of 1,000,000 times"), "{refusal}");
}

#[test]
fn the_charts_begin_at_a_far_off_first_arrival() {
    let service = json!({"name": "web", "count": 3, "arrival": 1.7e9,
        "autoscale": {"min": 1, "target": 0.5, "load": [[1.7e9, 0.5], [1.7e9 + 60.0, 1]]}});
    let scenario = cluster(json!([{"name": "n", "cores": 4}]), json!([service]));
    let picture = shown(&*solve_in("place", "label-affinity", scenario), None, None);
    let (Body::Lanes(lanes), Body::Lines(load)) =
        (&picture.timeline.body, &picture.load.as_ref().unwrap().body)
    else {
        panic!("these are other charts")
    };
    assert_eq!(lanes.shown(), (1.7e9, 1.7e9 + 60.0));
    assert_eq!(load.x.range, Some(lanes.shown()));
}

#[test]
fn of_many_pending_sizes_the_first_that_fits_is_taken() {
    let mut random = beamlab::base::random::Random::new(7, 0);
    // Cores, memory, gpu and work, in amounts that add up exactly.
    let pods: Vec<[f64; 4]> =
        (0..400).map(|_| [64, 64, 32, 9].map(|most| (1 + random.below(most)) as f64 / 8.0)).collect();
    let task = |(number, [cores, memory, gpu, work]): (usize, &[f64; 4])| json!({"name": format!("p{number}"), "cores": cores, "memory": memory, "needs": {"gpu": gpu}, "work": work});
    let node = json!([{"name": "n", "cores": 16, "memory": 16, "resources": {"gpu": 8}}]);
    let result = result("spread", &cluster(node, pods.iter().enumerate().map(task).collect()));

    let mut starts = vec![None; pods.len()];
    for now in (0..4000).map(|tick| f64::from(tick) / 8.0) {
        let running =
            (0..pods.len()).filter(|&pod| starts[pod].is_some_and(|start: f64| start + pods[pod][3] > now));
        let mut free =
            running.fold([16.0, 16.0, 8.0], |free, pod| [0, 1, 2].map(|of| free[of] - pods[pod][of]));
        for (pod, start) in pods.iter().zip(&mut starts) {
            if start.is_none() && (0..3).all(|of| pod[of] <= free[of]) {
                *start = Some(now);
                free = [0, 1, 2].map(|of| free[of] - pod[of]);
            }
        }
    }
    let runs = result["runs"].as_array().unwrap();
    assert_eq!(runs.len(), pods.len());
    for run in runs {
        let pod: usize = run["task"].as_str().unwrap()[1..].parse().unwrap();
        assert_eq!(run["start"].as_f64(), starts[pod], "{run}");
    }
}
