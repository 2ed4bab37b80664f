//! What the search tree shows, around the path and whole.

use super::charts::{faults, texts};
use crate::cases::{cases, exact, pareto};
use crate::support::{Player, plan, seeded};
use beamlab::engine::{Request, Target};
use beamlab::labs::plan::Shown;
use beamlab::picture::chart::draw::tree::{HEADINGS, TreeDrawing, WholeDrawing};
use beamlab::picture::chart::draw::{Drawing, front::FrontDrawing};
use beamlab::picture::tree::{Decides, Folds, Node, State, Tree, Turn};
use beamlab::scenario::chart_options::ChartOptions;
use beamlab::scenario::examples::{CLOUD_13, CLOUD_46, FIRST_VISIT, LOST_POINT};
use beamlab::scenario::link::Selection;
use proptest::prelude::*;

/// The tree's box on a phone, on a phone on its side, in Present on a small projector, and on two desktops.
const BOXES: [(f64, f64); 5] =
    [(372.0, 300.0), (480.0, 175.0), (430.0, 330.0), (730.0, 480.0), (1250.0, 560.0)];

fn whole() -> Selection {
    Selection {
        charts: ChartOptions { is_tree_whole: true, ..ChartOptions::default() },
        ..Selection::default()
    }
}

/// What the page has in sight while it follows the search.
fn in_sight(tree: &Tree, size: (f64, f64), step: u64) -> Drawing {
    let (drawing, viewport) =
        TreeDrawing::fitting(tree, Decides::Machine, &Folds::default(), size, 1.0, step);
    let camera = viewport.following(1.0);
    let columns = viewport.columns_in_sight(camera);
    let shapes = drawing
        .layout
        .items
        .iter()
        .filter(|placed| columns.contains(&placed.column) && viewport.holds_rows_of(placed, camera))
        .flat_map(|placed| {
            let (x, y) = drawing.place(placed);
            let at = (x + camera.x, y + camera.y + HEADINGS);
            [drawing.beam(placed, at), drawing.item(placed, at)].concat()
        });
    let scale = drawing.geometry.scale;
    Drawing { shapes: shapes.collect(), width: size.0 / scale, height: size.1 / scale, ..Drawing::default() }
}

fn words(drawing: &Drawing) -> Vec<&str> {
    texts(&drawing.shapes).into_iter().map(|text| text.0).collect()
}

#[test]
fn at_every_step_the_path_and_its_siblings_show_their_numbers() {
    let mut player = Player::open(&FIRST_VISIT.scenario(), Target::Step(0));
    player.settle();
    for step in 1..=131 {
        let frame = player.go(Target::Forward(1));
        let tree = &plan(&frame).tree;
        let groups =
            [&tree.top].into_iter().chain(tree.along(|node| node.on_path).map(|node| &node.children));
        let nodes: Vec<&Node> = groups.flat_map(|siblings| &siblings.nodes).collect();
        for (width, height) in [(300.0, 190.0), (520.0, 150.0)] {
            let shapes = FrontDrawing::new(&plan(&frame).drawn_front(), (width, height)).into_shapes();
            let front = Drawing { shapes, width, height, ..Drawing::default() };
            assert_eq!(faults(&front), [""; 0], "the front at step {step}");
        }
        for size in [BOXES[0], BOXES[2], BOXES[3], BOXES[4]] {
            let drawing = in_sight(tree, size, step);
            assert_eq!(faults(&drawing), [""; 0], "step {step} in {size:?}");
            let written = words(&drawing).join(", ");
            for node in &nodes {
                let wanted = format!("{}, {}", node.choice.name, node.numbers);
                assert!(written.contains(&wanted), "step {step} in {size:?} lacks {wanted}: {written}");
            }
        }
    }
}

#[test]
fn wide_trees_keep_their_text_apart_and_the_latest_node_in_sight() {
    for example in [CLOUD_13, CLOUD_46] {
        for step in [0, 3, 9, 25, 60, 200, 1500] {
            let frame = Player::open(&example.scenario(), Target::Step(step)).settle();
            let tree = &plan(&frame).tree;
            for size in BOXES {
                let drawing = in_sight(tree, size, step);
                assert_eq!(faults(&drawing), [""; 0], "{} at step {step} in {size:?}", example.title);
                let latest = tree.along(|node| node.on_path).last();
                assert!(latest.is_none_or(|node| words(&drawing).join(", ").contains(&node.numbers)));
            }
        }
    }
}

#[test]
fn lds_marks_one_discrepancy_and_the_greedy_path_above_it() {
    // Greedy takes 4 steps, and the schedule that leaves it at the first task another 4.
    let frame = Player::open(&FIRST_VISIT.scenario(), Target::Step(10)).settle();
    let tree = &plan(&frame).tree;
    let turns: Vec<Turn> = tree.along(|node| node.on_path).map(|node| node.turn).collect();
    assert_eq!(turns, [Turn::Greedy, Turn::Discrepancy, Turn::Plain]);
    assert_eq!(tree.top.nodes[1].turn, Turn::Discrepancy, "the earlier one keeps its mark");
    let drawing = in_sight(tree, BOXES[3], 10);
    assert_eq!(words(&drawing).iter().filter(|&&text| text == "discrepancy").count(), 1);
}

#[test]
fn a_pruned_node_names_the_point_that_pruned_it_in_the_tree_and_on_the_front() {
    let frame = Player::open(&LOST_POINT.scenario(), Target::Step(20)).settle();
    let tree = &plan(&frame).tree;
    let pruned = tree.along(|node| node.on_path).last().unwrap();
    let (by, numbers) = pruned.pruned_by.clone().unwrap();
    assert!(pruned.state == State::Pruned && (by.cost - 51.0).abs() < 1e-9);
    let drawing = in_sight(tree, BOXES[3], 20);
    assert!(words(&drawing).contains(&&*format!("by {numbers}")) && words(&drawing).contains(&"width 3"));
    let front = FrontDrawing::new(&plan(&frame).drawn_front(), (520.0, 250.0)).into_shapes();
    assert!(texts(&front).iter().any(|text| text.0 == format!("pruned by {numbers}")));
}

#[test]
fn the_stages_cover_more_and_more_of_one_tree() {
    let mut scenario = FIRST_VISIT.scenario();
    scenario.plan.pruning = beamlab::scenario::Pruning::Off;
    let mut player = Player::open(&scenario, Target::Step(0));
    player.send(Request::Select(whole()));
    let mut places = Vec::new();
    // One schedule; one for each of 4 levels; 2 to the 4th; 3 to the 4th.
    for (stage, reached) in [1, 4, 16, 81].into_iter().enumerate() {
        let frame = player.go(Target::StageEnd(stage));
        let tree = &plan(&frame).tree;
        for size in BOXES {
            let shapes = WholeDrawing::new(tree, tree.whole.as_ref().unwrap(), size).shapes;
            let drawing = Drawing { shapes, width: size.0, height: size.1, ..Drawing::default() };
            assert_eq!(faults(&drawing), [""; 0], "{size:?}");
            assert!(words(&drawing).contains(&&*format!("{reached} of 81")));
        }
        let dots = WholeDrawing::new(tree, tree.whole.as_ref().unwrap(), BOXES[3]).dots;
        places.push(dots.iter().map(|dot| (dot.node.point, dot.at)).collect::<Vec<_>>());
    }
    assert!(places[0].len() == 3 + 9 + 27 + 81 && places.iter().all(|other| *other == places[0]));
}

#[test]
fn a_large_search_is_not_shown_whole() {
    let frame = Player::open(&CLOUD_13.scenario(), Target::Step(5)).send(Request::Select(whole()));
    assert!(!plan(&frame).tree.can_be_whole && plan(&frame).tree.whole.is_none());
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_picked_node_shows_a_schedule_with_its_numbers(case in cases(), step in 0..200u64, place in 0..1000usize, is_whole: bool) {
        let selection = if is_whole { whole() } else { Selection::default() };
        let mut player = Player::open(&case.scenario("sound"), Target::Step(step));
        let frame = player.send(Request::Select(selection));
        let nodes = plan(&frame).tree.nodes();
        if !nodes.is_empty() {
            let number = place % nodes.len();
            let (level, node) = nodes[number];
            let picked = player.send(Request::Select(Selection { node: Some(number as u32), ..selection }));
            let shown = plan(&picked);
            prop_assert_eq!(shown.shown, Shown::Node { placed: level + 1, tasks: shown.tree.depth });
            prop_assert!(shown.schedule.point.covers(node.point) && node.point.covers(shown.schedule.point));
            prop_assert_eq!(&shown.shown_numbers(), &node.numbers);
        }
    }

    #[test]
    fn the_whole_tree_stars_the_front_and_its_last_beam_accounts_for_every_leaf(case in cases()) {
        let frame = Player::open(&case.scenario("sound"), Target::End).send(Request::Select(whole()));
        let tree = &plan(&frame).tree;
        if let Some(whole) = &tree.whole {
            let nodes = tree.nodes();
            let starred = nodes.iter().filter(|(_, node)| node.state == State::Found);
            let mut starred: Vec<_> = starred.map(|(_, node)| exact(node.point.pair())).collect();
            starred.sort();
            prop_assert_eq!(starred, pareto(&case.brute_force()));
            for number in (0..nodes.len()).filter(|&number| nodes[number].0 + 1 == tree.depth).step_by(7) {
                let is_cut = tree.path_to(number as u32).unwrap().iter().any(|node| node.pruned_in >> whole.current == 1);
                prop_assert_ne!(nodes[number].1.reached_in >> whole.current == 1, is_cut);
            }
        }
    }
}
