//! A first branch and bound for large knapsacks, which looks for the best value and ignores the tie rule.
//! That leaves it free to branch on whichever item the bound splits, which takes far fewer nodes.

use super::problem::{Knapsack, Set, fits, take_if_it_fits};
use super::relaxation::Relaxation;
use crate::base::number::{less, no_more};

const NEARLY: f64 = 1e-6;
/// The first sweeps pass over nodes that could gain no more than these shares of their bound. They end far
/// sooner than the last, so a search that runs out of budget has lowered its bound all the same.
const MARGINS: [f64; 3] = [0.01, 0.003, 0.0];

/// A node that is still to be visited. The counts are into `FirstPass`'s lists.
#[derive(Clone)]
struct Node {
    open: usize,
    taken: usize,
    room: Vec<f64>,
    value: f64,
    /// Its parent's.
    bound: f64,
    /// It takes no more items of this kind.
    leaves: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct FirstPass {
    /// A node's undecided items come first. Deciding one swaps it behind them, so going back costs nothing.
    items: Vec<usize>,
    taken: Vec<usize>,
    stack: Vec<Node>,
    /// Into `MARGINS`.
    sweep: usize,
    /// The highest bound that this sweep has passed over.
    passed_over: f64,
}

impl FirstPass {
    pub fn new(knapsack: &Knapsack, bound: f64) -> Self {
        let open = knapsack.size();
        let room = knapsack.room.clone();
        let root = Node { open, taken: 0, room, value: 0.0, bound, leaves: None };
        Self { items: (0..open).collect(), taken: Vec::new(), stack: vec![root], sweep: 0, passed_over: 0.0 }
    }

    /// The most that a set which it has not seen could be worth.
    pub fn bound(&self) -> f64 {
        self.stack.iter().map(|node| node.bound).fold(self.passed_over, f64::max)
    }

    pub fn is_over(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn visit(&mut self, knapsack: &Knapsack, relaxation: &mut Relaxation, best: &mut Set) {
        if let Some(node) = self.stack.pop() {
            self.open(knapsack, relaxation, node, best);
        }
        while let Some(bound) = self.stack.last().map(|node| node.bound)
            && self.passes_over(bound, best)
        {
            self.stack.pop();
        }
        if self.stack.is_empty() && less(best.value, self.passed_over) && self.sweep + 1 < MARGINS.len() {
            *self = Self { sweep: self.sweep + 1, ..Self::new(knapsack, self.passed_over) };
        }
    }

    fn passes_over(&mut self, bound: f64, best: &Set) -> bool {
        let is_passed = no_more(bound * (1.0 - MARGINS[self.sweep]), best.value);
        if is_passed {
            self.passed_over = self.passed_over.max(bound);
        }
        is_passed
    }

    fn open(&mut self, knapsack: &Knapsack, relaxation: &mut Relaxation, mut node: Node, best: &mut Set) {
        self.taken.truncate(node.taken);
        let left_kind = node.leaves.take();
        self.close(&mut node, |item, room| {
            Some(knapsack.kinds[item]) == left_kind || !fits(knapsack.needs(item), room)
        });
        let bound = node.value + relaxation.solve(knapsack, &self.items[..node.open], &node.room);
        node.bound = node.bound.min(knapsack.round_down(bound));
        if less(best.value, node.bound) {
            self.round(knapsack, relaxation, &node, best);
        }
        if self.passes_over(node.bound, best) {
            return;
        }

        // An item whose other choice would sink the bound needs no branch.
        let open_before = node.open;
        let ceiling = node.bound;
        let keep = 1.0 - MARGINS[self.sweep];
        let otherwise = |item: usize| knapsack.round_down(bound - relaxation.gains[item].abs()).min(ceiling);
        self.close(&mut node, |item, _| no_more(otherwise(item) * keep, best.value));
        let closed = self.items[node.open..open_before].iter();
        self.passed_over = closed.map(|&item| otherwise(item)).fold(self.passed_over, f64::max);
        for place in node.open..open_before {
            let item = self.items[place];
            if relaxation.gains[item] > 0.0 && !self.take(knapsack, &mut node, item) {
                return;
            }
        }
        node.taken = self.taken.len();

        let split = |&item: &usize| {
            let share = relaxation.shares[item];
            if (NEARLY..1.0 - NEARLY).contains(&share) { share * knapsack.values[item] } else { share - 2.0 }
        };
        let open = self.items[..node.open].iter().copied();
        let Some(item) = open.max_by(|a, b| split(a).total_cmp(&split(b))) else {
            if less(best.value, node.value) {
                *best = knapsack.complete(&self.taken);
            }
            return;
        };
        self.close(&mut node, |other, _| other == item);
        self.stack.push(Node { leaves: Some(knapsack.kinds[item]), ..node.clone() });
        if self.take(knapsack, &mut node, item) {
            self.stack.push(node);
        }
    }

    fn close(&mut self, node: &mut Node, is_decided: impl Fn(usize, &[f64]) -> bool) {
        for place in (0..node.open).rev() {
            if is_decided(self.items[place], &node.room) {
                node.open -= 1;
                self.items.swap(place, node.open);
            }
        }
    }

    /// Returns whether it fits.
    fn take(&mut self, knapsack: &Knapsack, node: &mut Node, item: usize) -> bool {
        let does_fit = take_if_it_fits(knapsack.needs(item), &mut node.room);
        if does_fit {
            self.taken.push(item);
            node.value += knapsack.values[item];
            node.taken = self.taken.len();
        }
        does_fit
    }

    /// Makes a real set from the bound's solution: its whole items, then its parts, then whatever else fits.
    fn round(&self, knapsack: &Knapsack, relaxation: &Relaxation, node: &Node, best: &mut Set) {
        let shares = &relaxation.shares;
        let gains = &relaxation.gains;
        let mut room = node.room.clone();
        let mut value = node.value;
        let mut set = self.taken.clone();
        let (whole, mut rest): (Vec<usize>, Vec<usize>) =
            self.items[..node.open].iter().partition(|&&item| shares[item] > 1.0 - NEARLY);
        let mut fill = |items: &[usize], room: &mut [f64]| {
            for &item in items {
                if take_if_it_fits(knapsack.needs(item), room) {
                    value += knapsack.values[item];
                    set.push(item);
                }
            }
        };
        fill(&whole, &mut room);
        rest.retain(|&item| fits(knapsack.needs(item), &room));
        rest.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]).then(gains[b].total_cmp(&gains[a])));
        fill(&rest, &mut room);
        if less(best.value, value) {
            *best = knapsack.complete(&set);
        }
    }
}
