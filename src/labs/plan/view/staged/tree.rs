//! The part of the search tree that is drawn.

use super::sentence;
use crate::base::units::Units;
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::description::units;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use crate::labs::plan::run::tree::{Child, FIRST, Fate, Verdict, Walk};
use crate::picture::Tag;
use crate::picture::tree::{self, Siblings, Tree, Turn};
use crate::schedule::Point;
use std::collections::BTreeMap;
use std::ops::Range;

/// With half as many again below the path, this bounds how deep the code that sends and draws a tree recurses.
pub(super) const MOST_LEVELS: usize = 20;
const MOST_SIBLINGS: usize = 64;

/// The path from level `first` down, with its siblings and the subtrees that the trail remembers.
pub(super) fn around_the_path(walk: &Walk, state: &State, first: usize, children: &[Vec<Child>]) -> Tree {
    let model = &state.model;
    let path = walk.path();
    let last = model.levels.len().min(path.len() + MOST_LEVELS / 2);
    // Subtrees wait here, by depth and rank, until their parent comes up.
    let mut subtrees: BTreeMap<usize, BTreeMap<usize, Siblings>> = BTreeMap::new();
    let trail = walk.trail().into_iter().flat_map(|trail| trail.before(state.status.step));
    for left in trail.filter(|left| (first + 1..last).contains(&left.depth)) {
        let below = subtrees.remove(&(left.depth + 1)).unwrap_or_default();
        let siblings = siblings(model, &left.children, &left.children, None, below);
        subtrees.entry(left.depth).or_default().insert(left.rank, siblings);
    }
    let mut top = Siblings::default();
    for depth in (first..path.len()).rev() {
        let node = &path[depth];
        let mut below = subtrees.remove(&(depth + 1)).unwrap_or_default();
        below.extend(node.current.map(|rank| (rank, std::mem::take(&mut top))));
        top = siblings(model, &children[depth - first], &node.children, node.current, below);
        match walk.stage() {
            Stage::Beam(width) => top.width = Some(width),
            Stage::Lds if node.discrepancies == 0 => mark_turns(&mut top),
            _ => {}
        }
    }
    let levels =
        model.levels[first..last].iter().map(|level| Tag::task(&model.cluster, level.task)).collect();
    Tree { levels, levels_above: first, depth: model.levels.len(), top, ..Tree::default() }
}

/// Among the children of a node on the greedy path.
pub(super) fn mark_turns(children: &mut Siblings) {
    for (rank, node) in (children.earlier..).zip(&mut children.nodes) {
        node.turn = match node.state {
            _ if rank == FIRST => Turn::Greedy,
            tree::State::Visited | tree::State::Found => Turn::Discrepancy,
            _ => Turn::Plain,
        };
    }
}

pub(super) fn siblings(
    model: &Model,
    all: &[Child],
    in_beam: &[Child],
    current: Option<usize>,
    mut below: BTreeMap<usize, Siblings>,
) -> Siblings {
    let ranks = listed_ranks(all, current);
    let units = units_for(model, &all[ranks.clone()]);
    let node = |rank: usize| {
        let child = &all[rank];
        tree::Node {
            choice: Tag::machine(&model.cluster, child.machine),
            point: child.point,
            numbers: units.pair(child.point.makespan, child.point.cost),
            state: node_state(in_beam, rank),
            on_path: current == Some(rank),
            step: child.step,
            reason: sentence::of_node(in_beam, rank, &units),
            pruned_by: pruner(child).map(|by| (by, units.pair(by.makespan, by.cost))),
            children: below.remove(&rank).unwrap_or_default(),
            ..tree::Node::default()
        }
    };
    let (earlier, later) = (ranks.start, all.len() - ranks.end);
    Siblings { earlier, later, nodes: ranks.map(node).collect(), width: None }
}

fn pruner(child: &Child) -> Option<Point> {
    if let Fate::Pruned(reason) = child.fate { reason.rival() } else { None }
}

/// All, or a stretch around the current one.
pub(super) fn listed_ranks(siblings: &[Child], current: Option<usize>) -> Range<usize> {
    let centred = current.unwrap_or_default().saturating_sub(MOST_SIBLINGS / 2);
    let start = centred.min(siblings.len().saturating_sub(MOST_SIBLINGS));
    start..siblings.len().min(start + MOST_SIBLINGS)
}

pub(super) fn node_state(in_beam: &[Child], rank: usize) -> tree::State {
    match in_beam.get(rank).map(|child| child.fate) {
        None => tree::State::Outside,
        Some(Fate::Waiting) => tree::State::Waiting,
        Some(Fate::Pruned(_)) => tree::State::Pruned,
        Some(Fate::Schedule(Verdict::Joins { .. })) => tree::State::Found,
        Some(Fate::Opened | Fate::Greedy | Fate::Schedule(_)) => tree::State::Visited,
    }
}

/// Units that tell these children apart, and each from the point that it lost to.
pub(super) fn units_for(model: &Model, children: &[Child]) -> Units {
    let rival = |child: &Child| match child.fate {
        Fate::Schedule(Verdict::Covered { by }) => Some(by),
        _ => pruner(child),
    };
    units(model, children.iter().flat_map(|child| [Some(child.point), rival(child)]).flatten())
}
