//! Branch and bound, one node at a time. It decides the items in order of arrival, and tries taking each
//! before leaving it. So it meets sets in the order of the tie rule, and the first of equal value wins.

use super::problem::{Knapsack, Set, fits, take_from};
use super::relaxation::Relaxation;
use crate::base::number::{less, no_more};

/// What one node decided about the item whose number is its depth.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub item: usize,
    pub takes: bool,
    /// Why it leaves an item that it never tried to take.
    pub obstacle: Option<Obstacle>,
    pub value: f64,
    pub bound: f64,
    /// The value to beat when it was reached.
    pub best: f64,
    pub fate: Fate,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Obstacle {
    NoRoom,
    /// An equal item that came earlier was left.
    Twin(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    Opened,
    Pruned,
    /// Nothing more fits, and it is the best set so far.
    Best,
}

#[derive(Clone)]
struct Node {
    is_taken: bool,
    room: Vec<f64>,
    value: f64,
    bound: f64,
    /// Whether to take the next item, or `None` when both have been tried.
    next: Option<bool>,
}

#[derive(Clone)]
pub(crate) struct Branching {
    /// The root, then a node for each decided item.
    path: Vec<Node>,
    /// Until the search finds a set of its own, one that only equals the best may still win the tie.
    has_found: bool,
    /// The length of the path for which the relaxation holds the solution.
    solved_for: Option<usize>,
    bounds: Bounds,
}

/// Which of the undecided items a node's bound counts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bounds {
    AllItems,
    /// Quicker, and harder to follow by hand.
    ItemsThatFit,
}

impl Branching {
    pub fn new(knapsack: &Knapsack, bound: f64, bounds: Bounds) -> Self {
        let room = knapsack.room.clone();
        let value = knapsack.settled.value;
        let root = Node { is_taken: false, room, value, bound, next: Some(true) };
        Self { path: vec![root], has_found: false, solved_for: None, bounds }
    }

    /// The most that a set which it has not seen could be worth.
    pub fn bound(&self) -> f64 {
        self.path.iter().filter(|node| node.next.is_some()).map(|node| node.bound).fold(0.0, f64::max)
    }

    /// Whether any node is left that could hold a better set.
    pub fn is_over(&self, best: &Set) -> bool {
        self.path.first().is_none_or(|root| self.is_hopeless(root.bound, best))
    }

    fn is_hopeless(&self, bound: f64, best: &Set) -> bool {
        if self.has_found { no_more(bound, best.value) } else { less(bound, best.value) }
    }

    pub fn visit(&mut self, knapsack: &Knapsack, relaxation: &mut Relaxation, best: &mut Set) -> Visit {
        let item = self.path.len() - 1;
        let may_take = self.path[item].next == Some(true);
        let obstacle = self.obstacle(knapsack, item).filter(|_| may_take);
        let takes = may_take && obstacle.is_none();
        self.path[item].next = takes.then_some(false);

        let mut node = Node { is_taken: takes, next: Some(true), ..self.path[item].clone() };
        if takes {
            take_from(&mut node.room, knapsack.needs(item));
            node.value += knapsack.values[item];
        }
        let later = item + 1..knapsack.size();
        let is_complete = !later.clone().any(|other| fits(knapsack.needs(other), &node.room));
        // A choice that the parent's bound had made too leaves that bound as it is.
        let agrees = self.solved_for == Some(item) && relaxation.shares[item] == f64::from(takes);
        if is_complete {
            node.bound = node.value;
        } else if !agrees {
            let counts_all = self.bounds == Bounds::AllItems;
            let open = later.filter(|&other| counts_all || fits(knapsack.needs(other), &node.room));
            let more = relaxation.solve(knapsack, &open.collect::<Vec<_>>(), &node.room);
            node.bound = node.bound.min(knapsack.round_down(node.value + more));
        }

        let fate = match self.is_hopeless(node.bound, best) {
            true => Fate::Pruned,
            false if is_complete => Fate::Best,
            false => Fate::Opened,
        };
        let visit =
            Visit { item, takes, obstacle, value: node.value, bound: node.bound, best: best.value, fate };
        self.solved_for = (fate == Fate::Opened).then_some(item + 1);
        self.path.push(node);
        if fate == Fate::Best {
            let items = (0..=item).filter(|&item| self.path[item + 1].is_taken).collect();
            *best = Set { items, value: visit.value };
            self.has_found = true;
        }
        if fate != Fate::Opened {
            self.path.pop();
            while self.path.pop_if(|node| node.next.is_none()).is_some() {}
        }
        visit
    }

    fn obstacle(&self, knapsack: &Knapsack, item: usize) -> Option<Obstacle> {
        if !fits(knapsack.needs(item), &self.path[item].room) {
            return Some(Obstacle::NoRoom);
        }
        knapsack.twins[item].filter(|&twin| !self.path[twin + 1].is_taken).map(Obstacle::Twin)
    }
}
