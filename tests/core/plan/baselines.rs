//! Cases worked out on paper, and published figures.

use crate::support::{real_file, scenario, solve_in};
use beamlab::engine;
use beamlab::import;
use beamlab::labs::menu;
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::{CLOUD_13, FIRST_VISIT};
use beamlab::scenario::link::Selection;
use serde_json::{Value, json};

fn output(policy: &str, scenario: &Scenario) -> Value {
    serde_json::from_str(&solve_in("plan", policy, scenario.clone()).json()).unwrap()
}

#[test]
fn the_list_policies_match_a_case_on_paper() {
    let scenario = scenario(json!({
        "version": 1,
        "machines": [{"name": "slow"}, {"name": "fast", "speed": 2}],
        "tasks": [{"name": "a", "work": 4}, {"name": "b", "work": 12}, {"name": "c", "work": 6}],
    }));
    for (policy, makespan, [a, b, c]) in [
        ("round-robin", 10, ["slow", "fast", "slow"]),
        ("min-min", 11, ["fast", "fast", "fast"]),
        ("max-min", 8, ["fast", "fast", "slow"]),
        ("heft", 8, ["fast", "fast", "slow"]),
    ] {
        let result = output(policy, &scenario);
        assert_eq!(result["front"][0]["assignment"], json!({"a": a, "b": b, "c": c}), "{policy}");
        assert_eq!((&result["front"][0]["makespan"], &result["complete"]), (&json!(makespan), &json!(false)));
    }
    let first = engine::solve(scenario, "plan", Some("max-min"), Some(1), |_| true).unwrap();
    let choice = first.picture(&Selection::default()).choice.unwrap();
    assert_eq!(choice.options[choice.chosen], "b on fast");
}

#[test]
fn a_pipelines_times_and_bill_match_a_case_on_paper() {
    // a: boots until 30, is sent for 10 s and runs for 20. b waits for it, is sent for 5 s and runs for 40.
    // The first machine's 60 s are billed as 100. The second boots for 10 s, and its gap is free: 55 s.
    let scenario = scenario(json!({
        "version": 1,
        "machines": [
            {"name": "m", "price": 3600, "startup": 30, "billing": 50, "bandwidth": 10},
            {"name": "n", "price": 7200, "startup": 10, "bandwidth": 20},
        ],
        "tasks": [
            {"name": "b", "times": {"n": 40}, "size": 100, "after": ["a"]},
            {"name": "a", "times": {"m": 20}, "size": 100},
            {"name": "daemon"},
            {"name": "stranded", "work": 1, "after": ["daemon"]},
        ],
    }));
    for item in menu::policies("plan") {
        let result = output(item.policy, &scenario);
        let point = &result["front"][0];
        assert_eq!(
            (&point["makespan"], &point["cost"]),
            (&json!(105), &json!(100 + 2 * 55)),
            "{}",
            item.policy
        );
        assert_eq!(point["starts"], json!({"a": 30, "b": 60}));
        assert_eq!(result["unscheduled"][1]["reason"], "it waits for \"daemon\", which cannot run");
    }
}

#[test]
fn waves_cannot_see_that_a_short_task_holds_up_a_long_one() {
    let scenario = scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "count": 2}],
        "tasks": [{"name": "side", "count": 2, "work": 10}, {"name": "head", "work": 1}, {"name": "tail", "work": 30, "after": ["head"]}],
    }));
    let makespan = |policy| output(policy, &scenario)["front"][0]["makespan"].clone();
    assert_eq!([makespan("waves"), makespan("heft")], [41, 31]);
}

#[test]
fn the_seeded_policies_solve_a_small_case_and_follow_their_seed() {
    let exact = solve_in("plan", "brute-force", FIRST_VISIT.scenario()).front();
    assert_eq!(solve_in("plan", "nsga2", FIRST_VISIT.scenario()).front().len(), exact.len());
    let ants = solve_in("plan", "aco", FIRST_VISIT.scenario()).front();
    assert!(ants.len() == 1 && (ants[0].makespan - exact[0].makespan).abs() < 1e-6, "{ants:?}");
    for policy in ["aco", "nsga2"] {
        let early = |seed| {
            let mut scenario = CLOUD_13.scenario();
            scenario.plan.seed = seed;
            engine::solve(scenario, "plan", Some(policy), Some(3), |_| true).unwrap().front()
        };
        assert!(early(1) == early(1) && early(1) != early(2), "{policy}");
    }
}

#[test]
fn min_min_and_max_min_give_the_published_makespans_of_brauns_matrices() {
    for (name, min_min, max_min) in [
        ("u_c_hihi.0", 8460675.003, 12385671.828),
        ("u_i_hihi.0", 3513919.281, 8018378.072),
        ("u_i_lolo.0", 2785.645, 5177.709),
        ("u_s_hilo.0", 104375.164, 172822.698),
    ] {
        let Some(path) = real_file(&format!("braun/{name}")) else { return };
        let scenario =
            import::load(name, &std::fs::read(path).unwrap(), &Default::default()).unwrap().scenario;
        for (policy, published) in [("min-min", min_min), ("max-min", max_min)] {
            let makespan = solve_in("plan", policy, scenario.clone()).front()[0].makespan;
            assert!((makespan - published).abs() < 1e-3, "{policy} on {name}: {makespan}");
        }
    }
}

#[test]
fn sufferage_matches_a_case_on_paper() {
    // a would lose 1 s on its second machine, b 7 s and c 2 s. So b takes x until 3.
    // Then a would lose 5 - 3 = 2 s and c 7 - 6 = 1 s, so a takes y until 3. c is left x, until 7.
    // Min-Min gives x to a first, and ends at 6 with c on y and b behind a.
    let times = |name, x, y| json!({"name": name, "times": {"x": x, "y": y}});
    let tasks = [times("a", 2, 3), times("b", 3, 10), times("c", 4, 6)];
    let mut scenario =
        scenario(json!({"version": 1, "machines": [{"name": "x"}, {"name": "y"}], "tasks": tasks}));
    let point = |policy, scenario: &Scenario| output(policy, scenario)["front"][0].clone();
    assert_eq!(point("sufferage", &scenario)["assignment"], json!({"a": "y", "b": "x", "c": "x"}));
    assert_eq!(
        [&point("sufferage", &scenario)["makespan"], &point("min-min", &scenario)["makespan"]],
        [7, 6]
    );

    // A task with one machine has everything to lose.
    scenario.row_mut::<beamlab::scenario::Task>(2).times.remove("y");
    let first = engine::solve(scenario, "plan", Some("sufferage"), Some(1), |_| true).unwrap();
    let choice = first.picture(&Selection::default()).choice.unwrap();
    assert_eq!(choice.options[choice.chosen], "c on x");
}
