//! What the page is given.

use super::{POLICIES, first_round, own, sentence};
use crate::support::Player;
use beamlab::engine::Target;
use beamlab::labs::{self, Picture};
use beamlab::picture::chart::Body;
use beamlab::picture::tree::Siblings;
use beamlab::scenario::examples::admit::{ALL, GREEDY_LOSES, SURGE};
use beamlab::scenario::link::Selection;
use beamlab::scenario::{Scenario, generate};

fn at_node(node: u64) -> Selection {
    Selection { point: Some(node), ..Selection::default() }
}

fn generated(given: &[(&str, f64)]) -> Scenario {
    generate::find("two-streams").unwrap().scenario(&Scenario::default(), 1, given).unwrap()
}

#[test]
fn every_step_has_a_picture_that_crosses_as_json() {
    let busy =
        generated(&[("tasks", 25.0), ("machines", 3.0), ("resources", 4.0), ("span", 200.0), ("lost", 0.6)]);
    for scenario in ALL.iter().map(|example| example.scenario()).chain([busy, Scenario::default()]) {
        for policy in POLICIES {
            let mut run = labs::start(scenario.clone(), Some("admit"), Some(policy)).unwrap();
            loop {
                let window = run.status().step.is_multiple_of(3).then_some((50.0, 100.0));
                let picture = run.picture(&Selection { window, ..at_node(run.status().step) });
                assert_eq!(
                    serde_json::from_str::<Picture>(&serde_json::to_string(&picture).unwrap()).unwrap(),
                    picture
                );
                assert!(picture.sentence.ends_with('.'), "{}", picture.sentence);
                assert!(picture.pseudocode.current.is_none_or(|line| line < picture.pseudocode.lines.len()));
                if run.status().is_finished {
                    break;
                }
                run.step();
            }
        }
    }
}

#[test]
fn the_surge_is_told_one_decision_at_a_time() {
    let mut run = first_round("two-stream", SURGE.scenario());
    let mut told = Vec::new();
    for _ in 0..7 {
        run.step();
        told.push(sentence(&*run));
    }
    assert_eq!(
        told,
        [
            "At 1 min, collide-1, collide-2 and calibrate arrive.",
            "Waiting value is 0 local and 22 grid: grid leads by 22, more than delta (4.4). There are two queues.",
            "The grid stream claims 10 cores, 32 GiB for collide-1, collide-2 and calibrate, worth 22. That is its best set within its lead of 22.",
            "To make room, plot-2, plot-1, stats-2 and model-2 are evicted, and will start over. That loses 13 of local value and gains 22.",
            "In the grid stream's part of the pool: collide-1, collide-2 and calibrate start, worth 22.",
            "No local job fits the rest of the pool, which has 8 GiB free.",
            "Waiting value is now 13 local and 0 grid: local leads by 13, more than delta (4.4). There are two queues.",
        ]
    );
    let picture = run.picture(&Selection::default());
    assert_eq!(gains(&picture), ["22 − 13", "0"]);
    assert_eq!(own(&picture).mode, "Two queues, local leads");
}

#[test]
fn going_back_shows_what_going_forward_did() {
    let mut player = Player::open_in("admit", "two-stream", &SURGE.scenario(), Target::Step(9));
    let first = player.settle().picture;
    assert!(player.go(Target::End).position.status.is_finished);
    assert_eq!(player.go(Target::Step(9)).picture, first);
}

/// The policy's, and its rival's.
fn gains(picture: &Picture) -> Vec<&str> {
    own(picture).round.totals.as_ref().unwrap().cells[5..].iter().map(|cell| &*cell.text).collect()
}

fn path(siblings: &Siblings) -> Vec<String> {
    let Some(node) = siblings.nodes.iter().find(|node| node.on_path) else { return Vec::new() };
    [vec![format!("{} {}", node.choice.name, node.numbers)], path(&node.children)].concat()
}

#[test]
fn the_tree_has_the_bounds_that_a_student_would_work_out() {
    let run = first_round("knapsack", GREEDY_LOSES.scenario());
    let path_at = |node| path(&own(&run.picture(&at_node(node))).tree.as_ref().unwrap().tree.top);
    // genome, and 5/6 of climate: 12 + 8.33. Without climate, 5/6 of render: 12 + 7.5.
    assert_eq!(path_at(2), ["take 12, bound 20", "leave 12, bound 19"]);
    assert_eq!(path_at(u64::MAX), ["leave 0, bound 19", "take 10, bound 19", "take worth 19"]);
    let picture = run.picture(&Selection::default());
    assert_eq!(own(&picture).tree, None);
    assert_eq!(gains(&picture), ["19", "16"]);
    let choice = picture.choice.unwrap();
    assert_eq!(choice.options[choice.chosen], "climate and render");
    assert!(choice.options.contains(&"genome and survey".into()));
}

#[test]
fn a_large_round_has_a_small_picture() {
    let run = first_round("knapsack", generated(&[("tasks", 2000.0), ("machines", 60.0), ("demand", 0.5)]));
    for node in [1, 150, u64::MAX] {
        let json = serde_json::to_string(&run.picture(&at_node(node))).unwrap();
        assert!(json.len() < 300_000, "{}", json.len());
        assert!(own(&serde_json::from_str(&json).unwrap()).tree.is_some());
    }
}

#[test]
fn the_charts_over_time_begin_at_a_far_off_first_arrival() {
    for (arrival, start) in [(1.0, 0.0), (1.7e9, 1.7e9)] {
        let tasks = serde_json::json!([{"name": "a", "work": 10, "arrival": arrival}]);
        let scenario = serde_json::json!({"version": 1, "machines": [{"name": "m"}], "tasks": tasks});
        let picture = first_round("fcfs", crate::support::scenario(scenario)).picture(&Selection::default());
        let (Body::Lanes(lanes), Body::Lines(lines)) =
            (&own(&picture).timeline.body, &own(&picture).power.body)
        else {
            panic!("the timeline has lanes, and power has lines")
        };
        assert_eq!([Some(lanes.shown()), lines.x.range], [Some((start, arrival + 10.0)); 2]);
    }
}
