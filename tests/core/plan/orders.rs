//! A proof and a lower bound hold for every order of the tasks.

use super::mixed::{Mixed, front_of, mixed};
use super::properties::{front, plan};
use crate::support::{scenario, seeded, solve_in};
use beamlab::engine;
use beamlab::labs::menu;
use beamlab::scenario::Scenario;
use proptest::prelude::*;
use serde_json::{Value, json};

const EXHAUSTIVE: [&str; 3] = ["staged", "best", "brute-force"];

fn output(policy: &str, scenario: &Scenario) -> Value {
    serde_json::from_str(&solve_in("plan", policy, scenario.clone()).json()).unwrap()
}

#[test]
fn a_front_that_another_order_beats_is_not_called_proven() {
    // t0 ranks first and holds t1 up on m0. With t1 first, t2 runs beside t0, and all ends at 8 s.
    let scenario = scenario(json!({
        "version": 1,
        "machines": [{"name": "m0", "speed": 3, "price": 7}, {"name": "m1", "speed": 0.5, "startup": 0.1}],
        "tasks": [
            {"name": "t0", "times": {"m0": 7}},
            {"name": "t1", "times": {"m0": 1}},
            {"name": "t2", "work": 6, "times": {"m0": 4, "m1": 7}, "after": ["t1"]},
        ],
    }));
    for policy in ["staged", "brute-force"] {
        let run = solve_in("plan", policy, scenario.clone());
        assert_eq!(run.front()[0].makespan, 12.0);
        assert_eq!(output(policy, &scenario)["complete"], false, "{policy}");
        let headline = run.summary().headline;
        assert!(headline.contains("the best for this order of tasks") && !headline.contains("proven"));
    }
    let best = output("best", &scenario);
    assert_eq!((&best["front"][0]["makespan"], &best["complete"]), (&json!(8), &json!(true)));
}

#[test]
fn a_pipeline_is_proven_where_order_cannot_matter() {
    let task = |name, count, after: &[&str]| json!({"name": name, "count": count, "work": 5, "after": after});
    let chain = [task("a", 1, &[]), task("b", 1, &["a"]), task("c", 1, &["b"])];
    let fork_and_join = [task("a", 1, &[]), task("b", 2, &["a"]), task("c", 1, &["b-1", "b-2"])];
    let loose = [task("a", 1, &[]), task("b", 2, &["a"]), task("c", 1, &["b-1"])];
    for (tasks, count, is_complete) in
        [(&chain, 2, true), (&fork_and_join, 2, true), (&loose, 1, true), (&loose, 2, false)]
    {
        let scenario =
            scenario(json!({"version": 1, "machines": [{"name": "m", "count": count}], "tasks": tasks}));
        for policy in EXHAUSTIVE {
            assert_eq!(
                output(policy, &scenario)["complete"],
                is_complete || policy == "best",
                "{policy}: {tasks:?}"
            );
        }
    }
}

fn pipelines() -> impl Strategy<Value = Mixed> {
    (mixed(4), any::<[u8; 4]>()).prop_map(|(case, bits)| case.with_waits(&bits))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_order_beats_a_complete_front(case in prop_oneof![1 => mixed(4), 3 => pipelines()]) {
        let truth = front_of(case.brute_force_over_orders());
        for item in menu::policies("plan") {
            let steps = (!EXHAUSTIVE.contains(&item.policy)).then_some(8);
            let run = engine::solve(case.scenario(json!({})), "plan", Some(item.policy), steps, |_| true).unwrap();
            if serde_json::from_str::<Value>(&run.json()).unwrap()["complete"] == true || item.policy == "best" {
                prop_assert_eq!(&front(run.as_ref()), &truth, "{}", item.policy);
            }
        }
    }

    #[test]
    fn no_order_beats_a_lower_bound(case in pipelines()) {
        let truth = front_of(case.brute_force_over_orders());
        for steps in [Some(2), None] {
            let run = engine::solve(case.scenario(json!({})), "plan", Some("best"), steps, |_| true).unwrap();
            if let Some(least) = serde_json::from_str::<Value>(&run.json()).unwrap()["gap"]["least_makespan"].as_f64() {
                prop_assert!(least * 60.0 <= truth[0].0 as f64 + 1e-6);
            }
            for least in &plan(run.as_ref()).front.bound {
                let in_time = truth.iter().rfind(|point| point.0 as f64 <= least.makespan * 60.0 + 1e-6).unwrap();
                prop_assert!(least.cost * 3600.0 * 600.0 <= in_time.1 as f64 + 1e-3, "{least:?} is above {in_time:?}");
            }
        }
    }
}
