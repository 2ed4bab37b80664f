//! A* on finish time: always open the node under which a schedule might finish soonest.
//!
//! From Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths".

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::plan::model::{Model, Order};
use crate::labs::plan::run::estimate::{Estimate, Estimator};
use crate::labs::plan::run::partial::{PartialSchedule, Undo};
use crate::labs::plan::run::results::{Proof, Stage};
use crate::labs::plan::run::solver::{Method, Solver, State};
use crate::scenario::MachineId;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::iter::successors;
use std::rc::Rc;

pub(super) const POLICY: Policy = Policy {
    name: "best-first",
    summary: say!(const "A*: always opens the node that might finish soonest. Its open list holds at most 100,000 nodes."),
    start: |cluster| Solver::start(cluster, Order::Ranked, |model| BestFirst::new(model)),
};

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Begin,
    Take,
    Stop,
    GiveUp,
    Open,
}

pub const PSEUDOCODE: [(Line, Wording); 5] = [
    (Line::Begin, say!(const "the open list holds the empty schedule")),
    (Line::Take, say!(const "repeat: take the node of the lowest estimate from the open list")),
    (Line::Stop, say!(const "  if it has placed every task, stop: nothing left can be faster")),
    (Line::GiveUp, say!(const "  if the list is full, give each other task its earliest finish, and stop")),
    (Line::Open, say!(const "  add its children to the list: the next task on each machine")),
];

pub const MOST_OPEN: usize = 100_000;
/// Open or closed. Tasks that have only one machine add nodes and leave the list as long as it was.
pub const MOST_NODES: usize = 2_000_000;
const ROOT: usize = 0;

#[derive(Clone)]
pub struct BestFirst {
    estimator: Rc<Estimator>,
    /// In the order in which they were made.
    pub nodes: Vec<Node>,
    open: BTreeSet<Rank>,
    /// The schedule of the node taken last, and the nodes that lead to it from the root.
    partial: PartialSchedule,
    path: Vec<(usize, Undo)>,
    pub latest: Option<Step>,
}

#[derive(Clone, Copy)]
pub struct Node {
    parent: u32,
    pub machine: MachineId,
    /// How many tasks it has placed.
    pub depth: u32,
    cost: f64,
    pub estimate: Estimate,
}

/// The order of the open list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    estimate: u64,
    deeper: Reverse<u32>,
    cost: u64,
    node: u32,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub taken: usize,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Opened { children: usize },
    Fastest,
    GaveUp,
}

impl Method for BestFirst {
    fn step(&mut self, state: &mut State) {
        let model = state.model.clone();
        let taken = self.open.pop_first().expect("every inner node has a child").node as usize;
        self.go_to(&model, taken);
        state.counters.visited += 1;

        let outcome = if self.path.len() == model.levels.len() {
            Outcome::Fastest
        } else if self.open.len() + model.widest > MOST_OPEN || self.nodes.len() + model.widest > MOST_NODES {
            Outcome::GaveUp
        } else {
            Outcome::Opened { children: self.add_children(&model, taken) }
        };
        self.latest = Some(Step { taken, outcome });
        if matches!(outcome, Outcome::Fastest | Outcome::GaveUp) {
            self.finish(state);
        }
    }

    fn effort(&self, model: &Model) -> usize {
        model.levels.len() + 20 * model.widest
    }

    fn footprint(&self) -> usize {
        let lists = size_of_val(&self.nodes[..]) + size_of_val(&self.path[..]);
        lists + 2 * self.open.len() * size_of::<Rank>() + self.partial.footprint()
    }
}

impl BestFirst {
    fn new(model: &Model) -> Self {
        let estimator = Estimator::new(model);
        let estimate = estimator.of_root(model);
        let mut search = Self {
            estimator: Rc::new(estimator),
            nodes: Vec::new(),
            open: BTreeSet::new(),
            partial: PartialSchedule::new(model),
            path: Vec::new(),
            latest: None,
        };
        search.add(Node { parent: 0, machine: MachineId(0), depth: 0, cost: 0.0, estimate });
        search
    }

    /// Returns how many there are.
    fn add_children(&mut self, model: &Model, parent: usize) -> usize {
        let Node { depth, estimate, .. } = self.nodes[parent];
        let placements = self.partial.options(model, &model.levels[depth as usize]);
        let children = placements.map(|placement| Node {
            parent: parent as u32,
            machine: placement.machine,
            depth: depth + 1,
            cost: placement.point.cost,
            estimate: self.estimator.of_child(model, &self.partial, estimate, depth as usize, &placement),
        });
        let children: Vec<Node> = children.collect();
        children.iter().for_each(|&child| self.add(child));
        children.len()
    }

    fn add(&mut self, node: Node) {
        self.open.insert(Rank {
            estimate: coarse(node.estimate.finish()),
            deeper: Reverse(node.depth),
            cost: coarse(node.cost),
            node: self.nodes.len() as u32,
        });
        self.nodes.push(node);
    }

    /// Any tasks that are left go to their earliest finish.
    fn finish(&self, state: &mut State) {
        let mut partial = self.partial.clone();
        let mut machines = self.machines_taken();
        for level in &state.model.levels[machines.len()..] {
            let placement = partial.earliest(&state.model, level);
            partial.place(level, &placement);
            machines.push(placement.machine);
        }
        state.offer(partial.point, &machines, Stage::Baseline);
        state.finish(Proof::Heuristic);
    }

    /// Takes tasks off the schedule up to the node that both paths share, and places those from there down.
    fn go_to(&mut self, model: &Model, node: usize) {
        let is_on_path = |node: usize| {
            self.path.get(self.nodes[node].depth as usize - 1).is_some_and(|&(on_path, _)| on_path == node)
        };
        let way_up: Vec<usize> = self.ancestry(node).take_while(|&node| !is_on_path(node)).collect();
        let shared = self.nodes[node].depth as usize - way_up.len();
        for (depth, (_, undo)) in (shared..self.path.len()).zip(self.path.drain(shared..)).rev() {
            self.partial.undo(&model.levels[depth], &undo);
        }
        for node in way_up.into_iter().rev() {
            let undo = self.partial.assign(model, &model.levels[self.path.len()], self.nodes[node].machine);
            self.path.push((node, undo));
        }
    }

    /// The node and those above it, without the root.
    pub fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&node| Some(self.nodes[node].parent as usize))
            .take_while(|&node| node != ROOT)
    }

    pub fn machines_taken(&self) -> Vec<MachineId> {
        self.path.iter().map(|&(node, _)| self.nodes[node].machine).collect()
    }

    /// The node that will be taken next comes first.
    pub fn open_list(&self) -> impl ExactSizeIterator<Item = usize> {
        self.open.iter().map(|rank| rank.node as usize)
    }
}

/// A number from 0 up, to about ten digits, so that the order of a sum does not settle a tie.
fn coarse(value: f64) -> u64 {
    const DROPPED_BITS: u32 = 20;
    (value.abs().to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS
}
