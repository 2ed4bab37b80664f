//! What the page shows of the search after its latest step.

use super::pruning::Reason;
use super::walk::{Child, Fate, Node, Verdict};
use super::{Search, explain};
use crate::base::units::Units;
use crate::base::words::counted;
use crate::labs::plan::front::Solution;
use crate::labs::plan::{Candidate, Decision, FrontPicture, PlanPicture, Shown};
use crate::labs::{LabPicture, Picture};
use crate::picture::Tag;
use crate::picture::timeline::Timeline;
use crate::picture::tree::{self, Siblings, State, Tree};
use crate::scenario::link::Selection;
use crate::schedule::Point;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// With half as many again below the path, this keeps a frame within the nesting that a JSON parser takes.
const MOST_LEVELS: usize = 20;
const MOST_SIBLINGS: usize = 64;

pub fn draw(search: &Search, selection: &Selection) -> Picture {
    let (model, path) = (&search.model, search.walk.path());
    let cluster = &model.cluster;
    let points = search.front.solutions().iter().map(|solution| solution.point.pair());
    let units = Units::telling_apart(&cluster.scenario().currency, points);

    let first = path.len().saturating_sub(MOST_LEVELS);
    let children = search.walk.all_children(first);
    // After opening an inner node the walk stands one level below the decision.
    let depth = path.iter().rposition(|node| node.current.is_some()).unwrap_or(0);
    let (decision, sentence) = match children.get(depth - first) {
        Some(siblings) => {
            let decision = decision(search, depth, siblings);
            let sentence = sentence(search, depth, siblings, &decision);
            (Some(decision), sentence)
        }
        None => (None, "There is nothing to plan until a task can run on a machine.".into()),
    };

    let current: Vec<&Child> = path.iter().filter_map(Node::current_child).collect();
    let current_point = current.last().map(|child| child.point);
    let picked = pick(search, selection);
    let is_stepping = selection.follows_search && !search.status.is_finished;
    let on_show = picked.filter(|&(_, shown)| shown == Shown::Selected || !is_stepping);
    let (schedule, shown) = match on_show {
        Some((solution, shown)) => (model.schedule(&solution.machines, solution.point), shown),
        None => {
            let machines: Vec<_> = current.iter().map(|child| child.machine).collect();
            let is_pruned = current.last().is_some_and(|child| matches!(child.fate, Fate::Pruned(_)));
            let shown = Shown::Current { placed: current.len(), tasks: model.levels.len(), is_pruned };
            (model.schedule(&machines, current_point.unwrap_or_default()), shown)
        }
    };

    let report = search.report();
    let current_point = current_point.filter(|_| !search.status.is_finished);
    let mut tree = tree(search, first, &children);
    if let Some((solution, _)) = on_show.filter(|&(_, shown)| shown != Shown::Preferred) {
        let is_below_the_top = current[..first]
            .iter()
            .zip(solution.machines.iter())
            .all(|(child, &machine)| child.machine == machine);
        tree.top.mark_picked(
            solution.machines[first..].iter().map(|machine| machine.0).filter(|_| is_below_the_top),
        );
    }
    let plan = PlanPicture {
        tree,
        front: FrontPicture::new(
            &search.front,
            report.proof,
            selection,
            picked.map(|(solution, _)| solution.step),
            current_point,
        ),
        timeline: Timeline::new(cluster, &schedule),
        shown,
        decision,
        counters: report.counters,
        units,
    };
    Picture {
        sentence,
        notes: model.notes.clone(),
        unscheduled: model.unscheduled_list(),
        pseudocode: Default::default(),
        choice: None,
        lab: LabPicture::Plan(Rc::new(plan)),
    }
}

fn pick<'a>(search: &'a Search, selection: &Selection) -> Option<(&'a Solution, Shown)> {
    let front = &search.front;
    let selected =
        selection.point.and_then(|step| front.found_at(step)).map(|solution| (solution, Shown::Selected));
    let within = || front.best_within(selection).map(|solution| (solution, Shown::WithinLimits));
    let preferred = || {
        front
            .preferred(search.settings.preference)
            .filter(|_| search.status.is_finished && !selection.has_limits())
    };
    selected.or_else(within).or_else(|| preferred().map(|solution| (solution, Shown::Preferred)))
}

/// The ranks to list: all, or a stretch around the current one.
fn window(length: usize, current: Option<usize>) -> Range<usize> {
    let start =
        current.unwrap_or(0).saturating_sub(MOST_SIBLINGS / 2).min(length.saturating_sub(MOST_SIBLINGS));
    start..length.min(start + MOST_SIBLINGS)
}

fn state(child: &Child, is_in_beam: bool) -> State {
    match child.fate {
        _ if !is_in_beam => State::Outside,
        Fate::Waiting => State::Waiting,
        Fate::Pruned(_) => State::Pruned,
        Fate::Schedule(Verdict::Joins { .. }) => State::Found,
        Fate::Opened | Fate::Greedy | Fate::Schedule(_) => State::Visited,
    }
}

/// Units that tell these children apart, and each from the point that it lost to.
fn units_for(search: &Search, children: &[Child]) -> Units {
    let rival = |child: &Child| match child.fate {
        Fate::Pruned(Reason::Covered { by }) | Fate::Schedule(Verdict::Covered { by }) => Some(by),
        _ => None,
    };
    let points = children.iter().flat_map(|child| [Some(child.point), rival(child)]).flatten();
    Units::telling_apart(&search.model.cluster.scenario().currency, points.map(Point::pair))
}

fn decision(search: &Search, depth: usize, siblings: &[Child]) -> Decision {
    let (cluster, node) = (&search.model.cluster, &search.walk.path()[depth]);
    let ranks = window(siblings.len(), node.current);
    let candidate = |rank: usize| {
        let child = &siblings[rank];
        let (machine, state) =
            (Tag::machine(cluster, child.machine), state(child, rank < node.children.len()));
        Candidate { rank, machine, seconds: child.seconds, point: child.point, layer: child.layer, state }
    };
    Decision {
        task: Tag::task(cluster, search.model.levels[depth].task),
        units: units_for(search, &siblings[ranks.clone()]),
        candidates: ranks.map(candidate).collect(),
        total: siblings.len(),
        chosen: node.current,
    }
}

fn sentence(search: &Search, depth: usize, siblings: &[Child], decision: &Decision) -> String {
    let task = &decision.task.name;
    let Some(rank) = decision.chosen else {
        return format!(
            "Nothing is placed yet: the first task, {task}, has {} to choose from.",
            counted(siblings.len(), "machine")
        );
    };
    explain::sentence(&explain::Step {
        stage: search.stage(),
        task,
        machine: &search.model.cluster.machine_name(siblings[rank].machine),
        siblings,
        rank,
        is_at_root: depth == 0,
        is_last: search.status.is_finished,
        preference: search.settings.preference,
        units: &decision.units,
    })
}

/// The path from level `first` down, with its siblings and the subtrees that the trail remembers.
fn tree(search: &Search, first: usize, children: &[Vec<Child>]) -> Tree {
    let (model, path) = (&search.model, search.walk.path());
    let last = model.levels.len().min(path.len() + MOST_LEVELS / 2);
    // Subtrees wait here, by depth and rank, until their parent comes up.
    let mut subtrees: BTreeMap<usize, BTreeMap<usize, Siblings>> = BTreeMap::new();
    let trail = search.walk.trail().into_iter().flat_map(|trail| trail.before(search.status.step));
    for left in trail.filter(|left| (first + 1..last).contains(&left.depth)) {
        let below = subtrees.remove(&(left.depth + 1)).unwrap_or_default();
        let siblings = siblings(search, &left.children, left.children.len(), None, below);
        subtrees.entry(left.depth).or_default().insert(left.rank, siblings);
    }
    let mut top = Siblings::default();
    for depth in (first..path.len()).rev() {
        let node = &path[depth];
        let mut below = subtrees.remove(&(depth + 1)).unwrap_or_default();
        below.extend(node.current.map(|rank| (rank, std::mem::take(&mut top))));
        top = siblings(search, &children[depth - first], node.children.len(), node.current, below);
    }
    let levels =
        model.levels[first..last].iter().map(|level| Tag::task(&model.cluster, level.task)).collect();
    Tree { levels, levels_above: first, depth: model.levels.len(), top }
}

fn siblings(
    search: &Search,
    all: &[Child],
    opened: usize,
    current: Option<usize>,
    mut below: BTreeMap<usize, Siblings>,
) -> Siblings {
    let ranks = window(all.len(), current);
    let units = units_for(search, &all[ranks.clone()]);
    let node = |rank: usize| {
        let child = &all[rank];
        tree::Node {
            choice: Tag::machine(&search.model.cluster, child.machine),
            point: child.point,
            numbers: units.pair(child.point.makespan, child.point.cost),
            state: state(child, rank < opened),
            on_path: current == Some(rank),
            is_picked: false,
            step: child.step,
            reason: if rank < opened {
                explain::fate(child.fate, &units)
            } else {
                explain::outside(rank, opened)
            },
            children: below.remove(&rank).unwrap_or_default(),
        }
    };
    Siblings { earlier: ranks.start, later: all.len() - ranks.end, nodes: ranks.map(node).collect() }
}
