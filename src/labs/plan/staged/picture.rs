//! What the page shows of the search after its latest step.

use super::pruning::Reason;
use super::walk::{Child, Fate, Node, Verdict};
use super::{Search, explain};
use crate::base::units::Units;
use crate::base::words::counted;
use crate::labs::plan::view::NOTHING_TO_PLAN;
use crate::labs::plan::{Candidate, Decision, PlanPicture, Shown};
use crate::labs::{Choice, LabPicture, Picture};
use crate::picture::Tag;
use crate::picture::tree::{self, Siblings, State, Tree};
use crate::scenario::link::Selection;
use crate::schedule::Point;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// With half as many again below the path, this bounds how deep the code that sends and draws a tree recurses.
const MOST_LEVELS: usize = 20;
const MOST_SIBLINGS: usize = 64;

pub fn draw(search: &Search, selection: &Selection) -> Picture {
    let (model, path) = (&search.model, search.walk.path());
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
        None => (None, NOTHING_TO_PLAN.into()),
    };

    let current: Vec<&Child> = path.iter().filter_map(Node::current_child).collect();
    let report = search.report();
    let machines: Vec<_> = current.iter().map(|child| child.machine).collect();
    let on_show = report.on_show(selection, Some(search.current()));
    let mut plan = report.view(selection, &on_show);

    let mut tree = tree(search, first, &children);
    let is_asked_for = matches!(plan.shown, Shown::Selected | Shown::WithinLimits);
    if let Some(solution) = on_show.picked.filter(|_| is_asked_for) {
        let is_below_the_top = machines[..first] == solution.machines[..first];
        tree.top.mark_picked(
            solution.machines[first..].iter().map(|machine| machine.0).filter(|_| is_below_the_top),
        );
    }
    let (overtaken, overtaken_count) = search.front.overtaken();
    (plan.front.overtaken, plan.front.overtaken_count) = (overtaken.collect(), overtaken_count);
    plan.front.current = current.last().map(|child| child.point).filter(|_| !search.status.is_finished);
    let latest = path.get(depth).and_then(|node| Some((node.current?, node.current_child()?.fate)));
    Picture {
        sentence,
        notes: model.notes.clone(),
        unscheduled: model.unscheduled_list(),
        pseudocode: explain::pseudocode(search.stage(), latest),
        choice: decision.as_ref().and_then(choice),
        lab: LabPicture::Plan(Rc::new(PlanPicture { tree, decision, ..plan })),
    }
}

fn choice(decision: &Decision) -> Option<Choice> {
    let mut candidates: Vec<&Candidate> = decision.candidates.iter().collect();
    candidates.sort_by_key(|candidate| candidate.machine.id);
    Some(Choice {
        question: format!("Which machine does the search try next for {}?", decision.task.name),
        chosen: candidates.iter().position(|candidate| Some(candidate.rank) == decision.chosen)?,
        options: candidates.iter().map(|candidate| candidate.machine.name.clone()).collect(),
    })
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
        skipped: search.model.levels[depth].choices.len() - siblings.len(),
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
        skipped: decision.skipped,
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
