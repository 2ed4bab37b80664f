//! Published figures, and cases worked out on paper.

use super::{example, output};
use crate::plan::properties::plan;
use crate::support::{scenario, solve_in};
use beamlab::engine;
use beamlab::labs::{self, LabRun};
use beamlab::picture::step_table::Row;
use beamlab::scenario::{Bill, CoreSharing, Machine, Scenario};
use serde_json::json;

fn fastest(policy: &str, scenario: &Scenario) -> (f64, f64) {
    solve_in("plan", policy, scenario.clone()).front()[0].pair()
}

fn after(steps: u64, policy: &str, scenario: &Scenario) -> Box<dyn LabRun> {
    engine::solve(scenario.clone(), "plan", Some(policy), Some(steps), |_| true).unwrap()
}

/// Each row's cells, with a bar between them.
fn table(run: &dyn LabRun) -> Vec<String> {
    let line = |row: &Row| row.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("|");
    plan(run).work.as_ref().unwrap().table.rows.iter().map(line).collect()
}

fn sentence(run: &dyn LabRun) -> String {
    run.picture(&Default::default()).sentence
}

#[test]
fn heft_has_the_ranks_and_the_makespan_of_its_paper() {
    let run = solve_in("plan", "heft", example("plan-heft"));
    assert_eq!(run.front()[0].makespan, 80.0);
    assert_eq!(
        table(run.as_ref()),
        [
            "n1|108|14|16|9",
            "n3|80|32|34|28",
            "n4|80|31|26|45",
            "n2|77|40|46|46",
            "n5|69|52|39|38",
            "n6|63.33|53|42|47",
            "n9|44.33|69|68|76",
            "n7|42.67|58|83|49",
            "n8|35.67|62|79|73",
            "n10|14.67|102|80|97",
        ]
    );
    let start = after(0, "heft", &example("plan-heft"));
    assert_eq!(table(start.as_ref())[..2], ["n1|108|||", "n3|80|||"]);
    let picture = plan(start.as_ref());
    assert_eq!(
        picture.work.as_ref().unwrap().table.rows[0].cells[1].working,
        "Rank of n1: mean time 13 + mean transfer 18 + rank of n2 77 = 108."
    );
}

#[test]
fn cpop_has_the_path_and_the_makespan_of_its_paper() {
    let scenario = example("plan-heft");
    assert_eq!(fastest("cpop", &scenario).0, 86.0);
    let start = after(0, "cpop", &scenario);
    assert_eq!(
        sentence(start.as_ref()),
        "The critical path is n1, n2, n9 and n10. It goes to P2, where it takes the least time: 54 s."
    );
    let rows = table(start.as_ref());
    let order: Vec<&str> = rows.iter().map(|row| row.split('|').next().unwrap()).collect();
    assert_eq!(order, ["n1", "n2", "n3", "n7", "n4", "n5", "n9", "n6", "n8", "n10"]);
    assert_eq!(rows[1], "n2|77|31|★ 108|||");
}

#[test]
fn heft_fills_a_gap_that_appending_leaves() {
    let scenario = example("plan-gap");
    assert_eq!([fastest("heft", &scenario).0, fastest("brute-force", &scenario).0], [20.0, 25.0]);
    assert!(sentence(after(3, "heft", &scenario).as_ref()).contains("It fills a gap, from 0 s."));
    assert_eq!(
        output("heft", &scenario)["front"][0]["starts"],
        json!({"first": 0, "second": 10, "filler": 0})
    );
}

#[test]
fn grahams_list_takes_longer_on_more_machines_and_with_shorter_tasks() {
    let mut scenario = example("plan-graham");
    assert_eq!(fastest("list", &scenario).0, 12.0);
    scenario.row_mut::<Machine>(0).count = 4;
    assert_eq!(fastest("list", &scenario).0, 15.0);
    assert_eq!(fastest("list", &example("plan-graham-shorter")).0, 13.0);
}

#[test]
fn lpt_misses_the_best_schedule_which_best_first_finds() {
    let scenario = example("plan-lpt");
    assert_eq!(["lpt", "best-first", "best"].map(|policy| fastest(policy, &scenario).0), [7.0, 6.0, 6.0]);
}

#[test]
fn the_examples_of_renting_have_the_figures_that_they_name() {
    let is = |(makespan, cost): (f64, f64), expected: (f64, f64)| {
        makespan == expected.0 && (cost - expected.1).abs() < 1e-9
    };
    let mut busy = example("plan-idle");
    busy.plan.bill = Bill::Busy;
    let mut unshared = example("plan-cores");
    unshared.plan.sharing = CoreSharing::None;
    let expected = [
        (example("plan-idle"), (36_120.0, 11.0)),
        (busy, (36_120.0, 1.0)),
        (example("plan-minimum"), (5.0, 0.06)),
        (example("plan-cores"), (100.0, 0.02)),
        (unshared, (1600.0, 0.32)),
        (example("plan-elastic"), (100.0, 1.6)),
    ];
    for (scenario, expected) in expected {
        for policy in ["best", "heft", "cpop", "list", "lpt", "best-first"] {
            let point = fastest(policy, &scenario);
            assert!(is(point, expected), "{} under {policy}: {point:?}", scenario.name);
        }
    }
}

/// A second costs $1 on slow and $3 on fast.
fn two_tasks(beam_width: u32) -> Scenario {
    scenario(json!({
        "version": 1,
        "machines": [{"name": "slow", "price": 3600}, {"name": "fast", "speed": 2, "price": 10_800}],
        "tasks": [{"name": "a", "work": 8}, {"name": "b", "work": 4}],
        "plan": {"beam_width": beam_width},
    }))
}

#[test]
fn level_beam_shows_what_it_kept_and_dropped_and_is_complete_only_if_it_dropped_nothing() {
    assert_eq!(
        table(after(2, "level-beam", &two_tasks(2)).as_ref()),
        [
            "1|slow → fast|8 s|$14.00|1|kept",
            "2|slow → slow|12 s|$12.00|1|kept",
            "3|fast → slow|4 s|$16.00|1|dropped",
            "4|fast → fast|6 s|$18.00|2|dropped",
        ]
    );
    assert_eq!(
        [2, 4].map(|width| output("level-beam", &two_tasks(width))["complete"].clone()),
        [false, true]
    );
}

#[test]
fn a_beam_too_wide_for_memory_is_refused_unless_the_tree_is_small() {
    let mut scenario = two_tasks(u32::MAX);
    assert_eq!(output("level-beam", &scenario)["complete"], true);
    scenario.row_mut::<beamlab::scenario::Task>(0).count = 97;
    let refusal = labs::start(scenario, Some("plan"), Some("level-beam")).err().unwrap().to_string();
    assert!(refusal.contains("plan.beam_width") && refusal.contains("10,000 or less"), "{refusal}");
}

#[test]
fn best_first_shows_its_open_list() {
    // Twelve units of work on speeds of 1 and 2 take at least 4 s.
    assert_eq!(
        table(after(2, "best-first", &two_tasks(3)).as_ref()),
        ["2|fast|4|4|4|taken", "3|fast → slow|4|4|4|new", "4|fast → fast|6|4|6|new", "1|slow|8|4|8|open"]
    );
}

#[test]
fn best_first_stops_at_its_limit_with_a_whole_schedule_and_says_so() {
    // One machine must take two tasks, which the estimate does not see until the last is placed.
    let scenario = scenario(json!({
        "version": 1, "machines": [{"name": "m", "count": 40}], "tasks": [{"name": "t", "count": 41, "work": 10}],
    }));
    let result = output("best-first", &scenario);
    assert_eq!(result["front"][0]["assignment"].as_object().unwrap().len(), 41);
    assert_eq!((&result["front"][0]["makespan"], &result["complete"]), (&json!(20), &json!(false)));
    assert!(
        result["notes"][0].as_str().unwrap().contains("limit of 100,000 open nodes"),
        "{}",
        result["notes"]
    );
}
