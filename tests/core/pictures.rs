//! What the page is given to draw.

use crate::cases::cases;
use crate::support::{Player, plan, points, scenario, seeded};
use beamlab::engine::{self, Request, Target};
use beamlab::picture::chart::{Body, Chart, Lanes, Symbol};
use beamlab::picture::tree::State;
use beamlab::picture::tree_layout::{Folds, Item, Layout};
use beamlab::scenario::Scenario;
use beamlab::scenario::examples::{CLOUD_46, FIRST_VISIT, LOST_POINT};
use beamlab::scenario::link::Selection;
use proptest::prelude::*;
use serde_json::json;

fn sentence(scenario: &Scenario, step: u64) -> String {
    Player::open(scenario, Target::Step(step)).settle().picture.unwrap().sentence
}

#[test]
fn sentences_give_the_numbers_that_a_student_works_out() {
    let tiny = FIRST_VISIT.scenario();
    // align is 3,600 work: 15 min on large, 30 min on medium at $1.80 an hour, 60 min on small.
    assert_eq!(
        sentence(&tiny, 1),
        "align goes to medium (30 min, $0.90 so far), the middle of 3 undominated choices, which preference 0.5 puts first."
    );
    assert_eq!(
        sentence(&tiny, 5),
        "Limited discrepancy search (LDS) leaves the greedy path: align goes to small (1 h, $0.60 so far), its 2nd choice."
    );
}

#[test]
fn the_step_that_loses_a_point_says_why() {
    assert_eq!(
        sentence(&LOST_POINT.scenario(), 20),
        "short on dear (10 s, $60.00 so far) is pruned, because it is outside the first layer and already as dear as \
         the dearest point on the front under its parent ($51.00); the search is over."
    );
}

fn lanes(timeline: &Chart) -> &Lanes {
    let Body::Lanes(lanes) = &timeline.body else { panic!("a timeline has lanes") };
    lanes
}

#[test]
fn a_task_of_length_0_gets_a_pin_in_a_pipeline_too() {
    let tasks = json!([{"name": "real", "work": 60}, {"name": "blink", "work": 0, "after": ["real"]}]);
    let pipeline = scenario(json!({"version": 1, "machines": [{"name": "m"}], "tasks": tasks}));
    let frame = Player::open(&pipeline, Target::End).settle();
    let pins = lanes(&plan(&frame).schedule.timeline).marks.iter().filter(|mark| mark.symbol == Symbol::Pin);
    assert_eq!(pins.map(|pin| (&*pin.look.label, pin.at)).collect::<Vec<_>>(), [("blink", 60.0)]);
}

#[test]
fn the_timeline_shows_the_partial_schedule_while_stepping() {
    let frame = Player::open(&FIRST_VISIT.scenario(), Target::Step(3)).settle();
    let bars = |lane: usize| {
        let bars = lanes(&plan(&frame).schedule.timeline).lanes[lane].bars.iter();
        bars.map(|bar| (bar.look.task.as_ref().map_or("idle", |task| &task.name), bar.start, bar.finish))
            .collect::<Vec<_>>()
    };
    assert_eq!(bars(0), [("sort", 0.0, 2400.0), ("index", 2400.0, 3600.0)]);
    assert_eq!(bars(1), [("idle", 1800.0, 3600.0), ("align", 0.0, 1800.0)]);
    assert_eq!(bars(2), [("idle", 0.0, 3600.0)]);
}

#[test]
fn a_short_pass_is_drawn_whole() {
    let frame = Player::open(&FIRST_VISIT.scenario(), Target::End).settle();
    let beam_2_end = Player::open(&FIRST_VISIT.scenario(), Target::StageEnd(2)).settle().position.status.step;
    let layout = Layout::since(&plan(&frame).tree, &Folds::default(), 0);
    let step = |item: &Item| if let Item::Node { node, .. } = item { node.step } else { None };
    let steps: Vec<u64> = layout.items.iter().filter_map(|placed| step(&placed.item)).collect();
    assert_eq!(steps, (beam_2_end + 1..=frame.position.status.step).collect::<Vec<_>>());
}

#[test]
fn with_46_machines_those_outside_the_beam_are_bundled() {
    let frame = Player::open(&CLOUD_46.scenario(), Target::StageEnd(0)).settle();
    let layout = Layout::fitting(&plan(&frame).tree, &Folds::default(), 10.0);
    assert_eq!(layout.rows(), 4.0);
    let Item::Bundle(nodes) = layout.items.last().unwrap().item else { panic!("no bundle") };
    assert!(nodes.len() == 43 && nodes.iter().all(|node| node.state == State::Outside));
}

#[test]
fn a_huge_scenario_gives_a_small_picture_that_accounts_for_everything() {
    let huge = scenario(json!({
        "version": 1,
        "machines": [{"name": "m", "count": 300}],
        "tasks": [{"name": "t", "count": 20_000, "work": 1}, {"name": "service", "count": 5000}],
    }));
    let frame = Player::open(&huge, Target::StageEnd(0)).settle();
    assert!(serde_json::to_string(&frame).unwrap().len() < 1_000_000);
    let (tree, timeline) = (&plan(&frame).tree, &plan(&frame).schedule.timeline);
    assert_eq!(tree.levels_above + tree.levels.len(), 20_000);
    assert_eq!(tree.top.earlier + tree.top.nodes.len() + tree.top.later, 300);
    let counted = timeline.notes.iter().filter(|note| note.contains("machine"));
    let others = counted.flat_map(|note| note.split(' ')).filter_map(|word| word.parse::<usize>().ok());
    assert_eq!(lanes(timeline).lanes.len() + others.sum::<usize>(), 300);
    assert_eq!(frame.picture.as_ref().unwrap().unscheduled.total, 5000);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_two_nodes_of_a_layout_overlap(case in cases(), step in 0..500u64, rows in 3.0..40.0f64) {
        let frame = Player::open(&case.scenario("sound"), Target::Step(step)).settle();
        let layout = Layout::fitting(&plan(&frame).tree, &Folds::default(), rows);
        for (index, a) in layout.items.iter().enumerate() {
            prop_assert!(a.row >= 0.0 && a.row < layout.rows());
            prop_assert!(layout.items[..index].iter().all(|b| a.column != b.column || a.row - b.row > 0.999));
        }
    }
}

#[test]
fn a_large_front_is_thinned_but_a_deadline_still_picks_from_all_of_it() {
    let mut player = Player::open(&CLOUD_46.scenario(), Target::StageEnd(2));
    player.settle();
    let frame = player.send(Request::Select(Selection { deadline: Some(20_000.0), ..Selection::default() }));
    let (front, steps) = (&plan(&frame).front, frame.position.status.step);
    let all =
        points(engine::solve(CLOUD_46.scenario(), "plan", None, Some(steps), |_| true).unwrap().as_ref());
    let marks: Vec<(f64, f64)> = front.marks.iter().map(|mark| mark.point.pair()).collect();
    assert!(front.size == all.len() && all.len() > 1000 && (100..=302).contains(&marks.len()));
    let picked = *all.iter().rfind(|point| point.0 <= 20_000.0).unwrap();
    assert_eq!(plan(&frame).schedule.point.pair(), picked);
    assert!([all[0], picked, all[all.len() - 1]].iter().all(|point| marks.contains(point)));
}

#[test]
fn the_deepest_picture_survives_its_trip_to_the_page() {
    let deep = json!({"version": 1, "machines": [{"name": "m", "count": 2}], "tasks": [{"name": "t", "count": 80, "work": 1}]});
    let mut player = Player::open(&scenario(deep), Target::StageEnd(0));
    for _ in 0..80 {
        player.go(Target::NextMilestone);
        let frame = player.go(Target::Forward(1));
        assert_eq!(frame.picture, player.0.frame(true).unwrap().picture);
    }
}
