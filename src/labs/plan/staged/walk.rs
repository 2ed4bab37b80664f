//! The path from the root to the current node, with each node's children. This is all of the tree that
//! the search keeps.

use super::order;
use super::pruning::{Ends, Reason};
use super::trail::Trail;
use crate::labs::plan::ledger::{Ledger, Undo};
use crate::labs::plan::model::{Model, Tariff};
use crate::labs::plan::symmetry::Symmetry;
use crate::scenario::MachineId;
use crate::schedule::Point;
use std::rc::Rc;

/// A node's task on one machine.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub machine: MachineId,
    pub seconds: f64,
    /// The partial schedule with the task there.
    pub point: Point,
    /// Its Pareto layer among its siblings, from 0.
    pub layer: u32,
    pub fate: Fate,
    /// The step that settled its fate.
    pub step: Option<u64>,
}

impl Child {
    pub fn new(machine: MachineId, seconds: f64, point: Point) -> Self {
        Self { machine, seconds, point, layer: 0, fate: Fate::Waiting, step: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Waiting,
    Opened,
    /// LDS found it already opened by Greedy.
    Greedy,
    Pruned(Reason),
    Schedule(Verdict),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Joins {
        overtakes: usize,
    },
    Covered {
        by: Point,
    },
    /// It lies within an earlier stage, so it is not reported again.
    Repeat,
}

/// A node on the path.
#[derive(Clone, Debug)]
pub struct Node {
    /// How many children it has in all.
    pub choices: usize,
    /// Only those within the stage's width, in order.
    pub children: Vec<Child>,
    /// The rank of the child that the search is at or under.
    pub current: Option<usize>,
    /// The highest rank on the path to here, and how many of the ranks are not 0.
    pub highest_rank: usize,
    pub detours: usize,
    /// The share of the whole tree's leaves that lie under each child.
    pub share_per_child: f64,
    /// The leaves reached under this node in this pass.
    pub reached: Option<Ends>,
    /// The way back to its parent.
    undo: Option<Undo>,
}

impl Node {
    pub fn next_waiting(&self) -> Option<usize> {
        Some(self.current.map_or(0, |rank| rank + 1)).filter(|&rank| rank < self.children.len())
    }

    pub fn current_child(&self) -> Option<&Child> {
        self.current.map(|rank| &self.children[rank])
    }
}

#[derive(Clone)]
pub struct Walk {
    model: Rc<Model>,
    symmetry: Option<Rc<Symmetry>>,
    has_plain_bills: bool,
    preference: f64,
    /// The node at index k chooses a machine for task k.
    path: Vec<Node>,
    /// The partial schedule of the last node.
    ledger: Ledger,
    trail: Option<Trail>,
}

impl Walk {
    pub fn new(model: Rc<Model>, symmetry: Option<Rc<Symmetry>>, preference: f64) -> Self {
        Self {
            ledger: Ledger::new(&model),
            has_plain_bills: model.tariffs.iter().all(Tariff::is_plain),
            symmetry,
            model,
            preference,
            path: Vec::new(),
            trail: None,
        }
    }

    /// Goes back to the root, and gives it room for `width` children.
    pub fn restart(&mut self, width: usize) {
        self.path.clear();
        self.ledger.clear(&self.model);
        self.trail.iter_mut().for_each(Trail::clear);
        let root = self.expand(width);
        self.path.push(root);
    }

    /// By rising cost.
    fn children(&self, ledger: &Ledger, depth: usize) -> Vec<Child> {
        let (level, left) = (&self.model.levels[depth], self.model.levels.len() - depth);
        let (ready, mut children) = (ledger.ready(level), Vec::with_capacity(level.choices.len()));
        for &machine in level.choices.iter() {
            if !self.symmetry.as_ref().is_some_and(|symmetry| symmetry.skips(ledger, machine, left)) {
                let placement = ledger.consider(&self.model, level, machine, ready);
                children.push(Child::new(machine, placement.seconds, placement.point));
            }
        }
        if !self.has_plain_bills {
            children.sort_by(|a, b| a.point.cost.total_cmp(&b.point.cost));
        }
        children
    }

    fn expand(&self, width: usize) -> Node {
        let children = self.children(&self.ledger, self.path.len());
        let choices = &self.model.levels[self.path.len()].choices;
        Node {
            choices: children.len(),
            children: order::arranged(&children, self.preference, width),
            current: None,
            highest_rank: 0,
            detours: 0,
            share_per_child: self.path.last().map_or(1.0, |parent| parent.share_per_child)
                / choices.len() as f64,
            reached: None,
            undo: None,
        }
    }

    pub fn descend(&mut self, rank: usize, width: usize) {
        let (depth, machine) = (self.depth(), self.child(rank).machine);
        let undo = Some(assign(&self.model, &mut self.ledger, depth, machine));
        self.node_mut().current = Some(rank);
        let node = Node {
            highest_rank: self.node().highest_rank.max(rank),
            detours: self.node().detours + usize::from(rank > 0),
            undo,
            ..self.expand(width)
        };
        self.path.push(node);
    }

    /// Looks at the partial schedule of a child, without going there.
    pub fn peek<T>(&mut self, rank: usize, look: impl FnOnce(&Ledger) -> T) -> T {
        let (depth, machine) = (self.depth(), self.child(rank).machine);
        let undo = assign(&self.model, &mut self.ledger, depth, machine);
        let seen = look(&self.ledger);
        self.ledger.undo(&self.model.levels[depth], &undo);
        seen
    }

    pub fn ascend(&mut self, step: u64) {
        let left = self.path.pop().expect("the path holds the root");
        let parent = self.node_mut();
        let rank = parent.current.expect("the path went through a child");
        parent.reached = left.reached.map(|ends| ends.with(parent.reached)).or(parent.reached);
        self.ledger.undo(&self.model.levels[self.path.len() - 1], &left.undo.expect("it is not the root"));
        if let Some(trail) = &mut self.trail {
            trail.record(step, self.path.len(), rank, left.children);
        }
    }

    /// Records what became of a child of the current node.
    pub fn settle(&mut self, rank: usize, fate: Fate, step: u64) {
        let node = self.node_mut();
        node.current = Some(rank);
        node.children[rank].fate = fate;
        node.children[rank].step = Some(step);
        if let Fate::Schedule(_) = fate {
            node.reached = Some(Ends::of(node.children[rank].point).with(node.reached));
        }
    }

    pub fn mark_greedy_child(&mut self) {
        self.node_mut().children[0].fate = Fate::Greedy;
    }

    pub fn path(&self) -> &[Node] {
        &self.path
    }

    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    pub fn node(&self) -> &Node {
        &self.path[self.depth()]
    }

    fn node_mut(&mut self) -> &mut Node {
        self.path.last_mut().expect("the path holds the root")
    }

    pub fn child(&self, rank: usize) -> &Child {
        &self.node().children[rank]
    }

    pub fn is_untouched(&self) -> bool {
        self.node().current.is_none()
    }

    pub fn children_are_leaves(&self) -> bool {
        self.path.len() == self.model.levels.len()
    }

    pub fn has_waiting(&self) -> bool {
        self.path.iter().rev().any(|node| node.next_waiting().is_some())
    }

    /// The machine of each task down to a child of the current node.
    pub fn machines_to(&self, rank: usize) -> Vec<MachineId> {
        let above = self.path[..self.depth()].iter().filter_map(Node::current_child);
        above.chain([self.child(rank)]).map(|child| child.machine).collect()
    }

    /// All the children of each node on the path from `first` down, those outside the beam too.
    pub fn all_children(&self, first: usize) -> Vec<Vec<Child>> {
        let mut ledger = Ledger::new(&self.model);
        let mut levels = Vec::new();
        for (depth, node) in self.path.iter().enumerate() {
            if depth >= first {
                let mut children =
                    order::arranged(&self.children(&ledger, depth), self.preference, usize::MAX);
                children[..node.children.len()].copy_from_slice(&node.children);
                levels.push(children);
            }
            if let Some(child) = node.current_child() {
                assign(&self.model, &mut ledger, depth, child.machine);
            }
        }
        levels
    }

    /// Keeps the nodes left in the last `steps` steps, or none.
    pub fn set_trail(&mut self, steps: Option<u64>) {
        self.trail = steps.map(Trail::new);
    }

    pub fn trail(&self) -> Option<&Trail> {
        self.trail.as_ref()
    }

    pub fn footprint(&self) -> usize {
        let children = self.path.first().map_or(0, |root| root.children.len()).max(2);
        self.path.len() * (size_of::<Node>() + children * size_of::<Child>()) + self.ledger.footprint()
    }
}

fn assign(model: &Model, ledger: &mut Ledger, depth: usize, machine: MachineId) -> Undo {
    let level = &model.levels[depth];
    ledger.place(level, &ledger.consider(model, level, machine, ledger.ready(level)))
}
