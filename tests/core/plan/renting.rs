//! Data between tasks, shared cores, rented time, minimum charges and elastic counts.

use super::every_start::{Case, Outcome, covers};
use super::properties::plan;
use crate::support::{scenario, solve_in};
use beamlab::engine;
use beamlab::labs::{LabRun, menu};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Cluster, MachineId, Scenario};
use beamlab::schedule::{Violation, check};
use serde_json::{Value, json};

fn output(run: &dyn LabRun) -> Value {
    serde_json::from_str(&run.json()).unwrap()
}

fn assert_possible(scenario: &Scenario, run: &dyn LabRun, policy: &str) {
    let cluster = Cluster::new(scenario.clone());
    for schedule in run.schedules() {
        assert_eq!(check(&cluster, &schedule), [], "{policy} on {}", scenario.to_json());
    }
}

/// To a millionth, which is far finer than the cases' own numbers.
fn points(policy: &str, whole: &Value) -> Vec<(f64, f64)> {
    let run = solve_in("plan", policy, scenario(whole.clone()));
    assert_possible(&scenario(whole.clone()), &*run, policy);
    let rounded = |value: f64| (value * 1e6).round() / 1e6;
    run.front().iter().map(|point| (rounded(point.makespan), rounded(point.cost))).collect()
}

fn whole_numbers(run: &dyn LabRun) -> Vec<Outcome> {
    let whole = |value: f64| (value - 1e-6).ceil() as u32;
    run.front().iter().map(|point| (whole(point.makespan), whole(point.cost))).collect()
}

const QUICK: [&str; 5] = ["best", "staged", "brute-force", "heft", "min-min"];

#[test]
fn idle_time_is_paid_for_when_rented() {
    let mut whole = json!({
        "version": 1,
        "machines": [{"name": "a", "price": 1, "billing": 3600}, {"name": "b"}],
        "tasks": [
            {"name": "first", "times": {"a": 60}},
            {"name": "long", "times": {"b": 36000}, "after": ["first"]},
            {"name": "last", "times": {"a": 60}, "after": ["long"]},
        ],
    });
    for (bill, cost) in [("busy", 1.0), ("rented", 11.0)] {
        whole["plan"] = json!({"bill": bill});
        QUICK.iter().for_each(|policy| assert_eq!(points(policy, &whole), [(36120.0, cost)], "{policy}"));
    }
    // A second machine of the type is cheaper than ten hours of waiting.
    whole["plan"]["elastic"] = json!(true);
    assert_eq!(points("best", &whole), [(36120.0, 2.0)]);
}

#[test]
fn a_minimum_is_charged_before_the_step_rounds() {
    for (billing, cost) in [(0, 0.06), (50, 0.1)] {
        let machine = json!({"name": "m", "price": 3.6, "min_billing": 60, "billing": billing});
        let whole = json!({"version": 1, "machines": [machine], "tasks": [{"name": "t", "work": 5}]});
        QUICK.iter().for_each(|policy| assert_eq!(points(policy, &whole), [(5.0, cost)], "{policy}"));
    }
}

#[test]
fn tasks_share_a_machines_cores() {
    for (sharing, count, seconds) in [("none", 16, 1600.0), ("cores", 16, 100.0), ("cores", 17, 200.0)] {
        let whole = json!({
            "version": 1, "plan": {"sharing": sharing},
            "machines": [{"name": "m", "cores": 16, "price": 3600}], "tasks": [{"name": "t", "count": count, "work": 100}],
        });
        QUICK.iter().for_each(|policy| assert_eq!(points(policy, &whole), [(seconds, seconds)], "{policy}"));
        assert_eq!(output(&*solve_in("plan", "best", scenario(whole)))["complete"], true);
    }
}

#[test]
fn any_number_of_a_type_may_be_rented() {
    let whole = json!({
        "version": 1, "plan": {"elastic": true},
        "machines": [{"name": "vm", "price": 36, "startup": 10}], "tasks": [{"name": "t", "count": 4, "work": 100}],
    });
    for policy in ["best", "staged", "brute-force"] {
        assert_eq!(points(policy, &whole), [(110.0, 4.4), (210.0, 4.2), (410.0, 4.1)], "{policy}");
    }
    let run = solve_in("plan", "best", scenario(whole));
    let fastest = &output(&*run)["front"][0];
    assert_eq!(fastest["rented"], json!({"vm": 4}));
    assert_eq!(fastest["assignment"], json!({"t-1": "vm-1", "t-2": "vm-2", "t-3": "vm-3", "t-4": "vm-4"}));
    let picked = |deadline, budget| {
        let limits = Selection { deadline, budget, ..Selection::default() };
        let output: Value = serde_json::from_str(&run.json_within(&limits)).unwrap();
        (output["picked"].clone(), run.summary_within(&limits).footnotes.pop().unwrap())
    };
    assert_eq!(picked(Some(300.0), None), (json!(1), "Rent 2 × vm: 3 min 30 s for $4.20.".into()));
    assert_eq!(picked(None, Some(5.0)).0, json!(0));
    for (deadline, budget, words) in
        [(Some(100.0), None, "deadline"), (None, Some(4.0), "budget"), (Some(120.0), Some(4.3), "both")]
    {
        let (index, sentence) = picked(deadline, budget);
        assert!(index.is_null() && sentence.contains(words), "{sentence}");
    }
    assert!(output(&*run).get("picked").is_none());
}

/// With `early` at 0, the dear machine would wait 9 s for `late`.
fn waiting_pays() -> Value {
    json!({
        "version": 1, "plan": {"bill": "rented"},
        "machines": [{"name": "dear", "price": 3600, "bandwidth": 10}, {"name": "free", "bandwidth": 5}],
        "tasks": [
            {"name": "early", "times": {"dear": 1}},
            {"name": "long", "times": {"free": 8}},
            {"name": "late", "times": {"dear": 1}, "after": ["early"], "inputs": {"long": 10}},
        ],
    })
}

#[test]
fn a_task_starts_later_where_that_shortens_a_lease() {
    assert_eq!(points("heft", &waiting_pays()), [(11.0, 11.0)]);
    assert_eq!(points("best", &waiting_pays()), [(11.0, 2.0)]);
    let output_of = |policy| output(&*solve_in("plan", policy, scenario(waiting_pays())));
    assert_eq!(output_of("best")["front"][0]["starts"], json!({"early": 9, "long": 0, "late": 10}));
    assert_eq!(
        (&output_of("best")["complete"], &output_of("brute-force")["complete"]),
        (&json!(true), &json!(false))
    );
}

#[test]
fn where_waiting_trades_time_for_money_there_is_a_point_for_each_second() {
    // Each second that `early` waits saves $1, and holds up `side` by as much.
    let mut whole = waiting_pays();
    whole["machines"].as_array_mut().unwrap().push(json!({"name": "other"}));
    whole["tasks"]
        .as_array_mut()
        .unwrap()
        .push(json!({"name": "side", "times": {"other": 10}, "after": ["early"]}));
    let line: Vec<(f64, f64)> =
        (11..=20).map(|seconds| (f64::from(seconds), f64::from(22 - seconds))).collect();
    assert_eq!(points("best", &whole), line);
    let output = output(&*solve_in("plan", "best", scenario(whole)));
    assert_eq!(output["complete"], true);
    assert!(output["notes"][0].as_str().unwrap().contains("each second that a task waits"));
}

#[test]
fn the_checker_knows_the_fields_for_renting() {
    let faults = |whole: Value, change: &dyn Fn(&mut beamlab::schedule::Schedule)| {
        let mut schedule = solve_in("plan", "best", scenario(whole.clone())).schedules().remove(0);
        schedule.runs.sort_by_key(|run| run.task);
        change(&mut schedule);
        check(&Cluster::new(scenario(whole)), &schedule)
    };
    let moved = |task: usize, by: f64| {
        move |schedule: &mut beamlab::schedule::Schedule| {
            schedule.runs[task].start += by;
            schedule.runs[task].finish += by;
        }
    };
    assert!(matches!(faults(waiting_pays(), &moved(1, 1.0))[..], [Violation::BeforeData(_)]));
    assert_eq!(faults(waiting_pays(), &moved(0, -4.0)), [Violation::WrongCost { actual: 6.0 }]);
    let shared = json!({
        "version": 1, "plan": {"sharing": "cores"},
        "machines": [{"name": "m", "cores": 4, "memory": 2}], "tasks": [{"name": "t", "count": 3, "work": 5, "memory": 1}],
    });
    assert!(
        matches!(&faults(shared.clone(), &moved(2, -1.0))[0], Violation::Overfull { resource, .. } if resource == "memory")
    );
    assert_eq!(faults(shared, &|schedule| schedule.runs[0].machine = MachineId(1)), [Violation::UnknownId]);
}

#[test]
fn best_equals_a_brute_force_over_machines_orders_and_starts() {
    for seed in 0..std::env::var("BEAMLAB_CASES").map_or(150, |count| count.parse().unwrap()) {
        let case = Case::new(seed, if seed % 10 == 0 { 5 } else { 4 });
        let scenario = scenario(case.json());
        let run = solve_in("plan", "best", scenario.clone());
        assert_possible(&scenario, &*run, "best");
        assert_eq!(whole_numbers(&*run), case.brute_force().front, "seed {seed}: {}", case.json());
        assert_eq!(output(&*run)["complete"], true, "seed {seed}: {}", case.json());
    }
}

/// Whole seconds mean nothing to these cases, so only the search over orders can cover them.
#[test]
fn best_covers_every_order_where_no_time_is_round() {
    const SECOND: f64 = 0.037;
    for seed in 2_000..2_060 {
        let mut case = Case::new(seed, 4);
        case.is_rented = true;
        let (truth, run) = (case.brute_force(), solve_in("plan", "best", scenario(case.scaled(SECOND))));
        let ticks = |value: f64| (value / SECOND - 1e-6).ceil() as u32;
        let front: Vec<Outcome> =
            run.front().iter().map(|point| (ticks(point.makespan), ticks(point.cost))).collect();
        assert_eq!(output(&*run)["complete"], true, "seed {seed}");
        assert!(front.iter().all(|point| truth.front.contains(point)), "seed {seed}: a point is beaten");
        assert!(
            truth.eager_front.iter().all(|&point| covers(&front, point)),
            "seed {seed}: an order is not covered"
        );
    }
}

#[test]
fn every_policy_is_possible_and_claims_no_more_than_is_true() {
    for seed in 1_000..1_060 {
        let case = Case::new(seed, 3 + seed as usize % 2);
        let truth = case.brute_force().front;
        let mut whole = case.json();
        (whole["plan"]["symmetry"], whole["plan"]["bounds"]) = (json!(seed % 3 > 0), json!(seed % 3 > 0));
        let scenario = scenario(whole);
        let front_of = |policy| {
            let steps = ["aco", "nsga2"].contains(&policy).then_some(120);
            let run = engine::solve(scenario.clone(), "plan", Some(policy), steps, |_| true).unwrap();
            assert_possible(&scenario, &*run, policy);
            let front = whole_numbers(&*run);
            assert!(
                !front.is_empty() && front.iter().all(|&point| covers(&truth, point)),
                "{policy}, seed {seed}"
            );
            assert!(
                output(&*run)["complete"] == false || front == truth,
                "{policy}, seed {seed}: {}",
                case.json()
            );
            (policy, front)
        };
        let fronts: std::collections::BTreeMap<_, _> =
            menu::policies("plan").map(|item| front_of(item.policy)).collect();
        assert_eq!(fronts["staged"], fronts["brute-force"], "seed {seed}: {}", case.json());
        let early = engine::solve(scenario.clone(), "plan", Some("best"), Some(2), |_| true).unwrap();
        for least in &plan(&*early).front.bound {
            let in_time = truth.iter().rfind(|point| f64::from(point.0) <= least.makespan + 1e-6).unwrap();
            assert!(least.cost <= f64::from(in_time.1) + 1e-6, "seed {seed}: {least:?} is above {in_time:?}");
        }
    }
}

#[test]
fn a_long_price_list_begins_no_worse_than_any_of_its_types() {
    let mut random = beamlab::base::random::Random::new(7, 0);
    let machine = |index: u32| {
        let cores = 1 << (index % 4);
        json!({"name": format!("m{index}"), "cores": cores, "speed": 1 + index % 3, "price": cores * (9 + 5 * index % 17)})
    };
    let task = |index: usize| {
        let after = Vec::from_iter((index > 9).then(|| format!("t{}", random.below(index))));
        json!({"name": format!("t{index}"), "work": 20 + random.below(200), "after": after})
    };
    let mut all = scenario(
        json!({"version": 1, "machines": Vec::from_iter((0..8).map(machine)), "tasks": Vec::from_iter((0..30).map(task))}),
    );
    all.use_real_billing();
    let packed = |scenario: Scenario| {
        engine::solve(scenario, "plan", Some("best"), None, |run| !run.status().ends_stage).unwrap()
    };
    let run = packed(all.clone());
    assert_possible(&all, &*run, "best");
    let front = run.front();
    let heft = solve_in("plan", "heft", all.clone()).front()[0];
    assert!(front.iter().any(|point| point.covers(heft)));
    for machine in &all.machines {
        for count in 1..=4 {
            let machine = beamlab::scenario::Machine { count, ..(**machine).clone() };
            let mut part = Scenario { machines: vec![machine.into()], ..all.clone() };
            part.plan.elastic = false;
            let alone = solve_in("plan", "heft", part).front()[0];
            assert!(front.iter().any(|point| point.covers(alone)), "{alone:?}");
        }
    }
}
