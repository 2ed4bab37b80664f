//! The staged search written the obvious way: recursive, exact, and remembering everything.

use crate::cases::{Case, Exact, Placement, covers, pareto};
use std::collections::BTreeSet;

/// One step: the machine that it tried, the partial schedule there, and whether it was pruned.
pub type Step = (usize, Exact, bool);

#[derive(Clone)]
struct Node {
    machines: Vec<usize>,
    loads: Vec<u64>,
    point: Exact,
    layer: usize,
}

#[derive(Default)]
pub struct Reference {
    levels: Vec<Vec<Placement>>,
    quarters: usize,
    pruning: &'static str,
    pub steps: Vec<Step>,
    pub distinct_schedules: BTreeSet<Vec<usize>>,
    pub front: Vec<Exact>,
    pub prunable: u64,
}

impl Reference {
    pub fn run(case: &Case, pruning: &'static str) -> Self {
        let mut search =
            Self { levels: case.levels(), quarters: case.preference_quarters, pruning, ..Self::default() };
        let root =
            Node { machines: Vec::new(), loads: vec![0; case.machine_count()], point: (0, 0), layer: 0 };
        search.greedy(&root);
        let mut on_greedy_path = root.clone();
        for _ in 0..search.levels.len() {
            let children = search.children(&on_greedy_path);
            if let Some(second) = children.get(1) {
                search.visit(second);
                search.greedy(second);
            }
            on_greedy_path = children[0].clone();
        }
        for width in 2..=search.levels.iter().map(Vec::len).max().unwrap_or(0) {
            search.beam(&root, width);
        }
        search
    }

    fn is_leaf(&self, node: &Node) -> bool {
        node.machines.len() == self.levels.len()
    }

    fn children(&self, parent: &Node) -> Vec<Node> {
        let child = |placement: &Placement| {
            let mut node = parent.clone();
            node.machines.push(placement.machine);
            node.loads[placement.machine] += placement.time;
            node.point = (*node.loads.iter().max().unwrap(), parent.point.1 + placement.cost);
            node
        };
        let mut left: Vec<Node> = self.levels[parent.machines.len()].iter().map(child).collect();
        let mut ordered = Vec::new();
        for layer in 0..left.len() {
            let undominated = pareto(&left.iter().map(|node| node.point).collect::<Vec<_>>());
            let first_at = |point| left.remove(left.iter().position(|node| node.point == point).unwrap());
            let mut peeled: Vec<Node> = undominated.into_iter().map(first_at).collect();
            while !peeled.is_empty() {
                let index = (peeled.len() * self.quarters / 4).min(peeled.len() - 1);
                ordered.push(Node { layer, ..peeled.remove(index) });
            }
        }
        ordered
    }

    fn visit(&mut self, node: &Node) {
        self.steps.push((*node.machines.last().unwrap(), node.point, false));
        if self.is_leaf(node) {
            self.distinct_schedules.insert(node.machines.clone());
            self.front = pareto(&[&self.front[..], &[node.point]].concat());
        }
    }

    fn greedy(&mut self, from: &Node) {
        if !self.is_leaf(from) {
            let first = self.children(from).remove(0);
            self.visit(&first);
            self.greedy(&first);
        }
    }

    /// Returns the front of the leaves reached.
    fn beam(&mut self, parent: &Node, width: usize) -> Vec<Exact> {
        if self.is_leaf(parent) {
            return vec![parent.point];
        }
        let mut reached: Vec<Exact> = Vec::new();
        for child in self.children(parent).into_iter().take(width) {
            let is_inner = !self.is_leaf(&child);
            self.prunable += u64::from(is_inner && child.layer > 0);
            let exceeds = |part: fn(&Exact) -> u64| {
                reached.iter().map(part).max().is_some_and(|most| part(&child.point) >= most)
            };
            let is_dropped = match self.pruning {
                "sound" => self.front.iter().any(|&point| covers(point, child.point)),
                "published" => child.layer > 0 && (exceeds(|point| point.0) || exceeds(|point| point.1)),
                _ => false,
            };
            if is_inner && is_dropped {
                self.steps.push((*child.machines.last().unwrap(), child.point, true));
            } else {
                self.visit(&child);
                reached = pareto(&[reached, self.beam(&child, width)].concat());
            }
        }
        reached
    }
}
