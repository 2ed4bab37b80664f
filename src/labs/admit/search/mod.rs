//! Group selection: the multidimensional 0/1 knapsack, solved exactly or until its budget of nodes runs out.

mod branch;
mod first_pass;
mod problem;
mod relaxation;

pub(super) use branch::{Fate, Obstacle, Visit};
pub(super) use problem::{Item, Knapsack, fits, take_from, take_if_it_fits};

use crate::base::number::{less, no_more};
use branch::{Bounds, Branching};
use first_pass::FirstPass;
use problem::Set;
use relaxation::Relaxation;
use std::rc::Rc;

/// Up to this many items, even the whole tree is within the default budget.
const FEW_ITEMS: usize = 12;
/// How many nodes are kept for the tree view.
const MOST_VISITS: usize = 2_000;
/// For a whole search by default, and for one slice of it. A node costs about its items times its resources.
const BUDGET: Effort = Effort { cells: 10_000_000, most_nodes: 100_000 };
const SLICE: Effort = Effort { cells: 4_000_000, most_nodes: 10_000 };
/// The first pass leaves one part in this many of the budget to the tree.
const BUDGET_PARTS: u32 = 20;

struct Effort {
    cells: usize,
    most_nodes: usize,
}

#[derive(Clone)]
enum Pass {
    FirstPass(FirstPass),
    Branching(Branching),
    Proven,
}

#[derive(Clone)]
pub(crate) struct Search {
    pub knapsack: Rc<Knapsack>,
    relaxation: Relaxation,
    pass: Pass,
    best: Set,
    /// No set is worth more.
    ceiling: f64,
    pub budget: u32,
    pub nodes: u32,
    pub first_pass_nodes: u32,
    /// The first nodes of the search in order of arrival.
    pub visits: Vec<Visit>,
}

/// A node of a larger knapsack takes longer, so it gets fewer: but enough to reach the foot of its tree.
fn default_budget(knapsack: &Knapsack) -> u32 {
    let cells = (knapsack.size() * knapsack.resources).max(1);
    (BUDGET.cells / cells).max(4 * knapsack.size()).min(BUDGET.most_nodes) as u32
}

impl Search {
    /// `first_guess` is a set that fits, as places in the list that the knapsack was offered.
    pub fn new(knapsack: Knapsack, first_guess: &[usize], budget: Option<u32>) -> Self {
        let budget = budget.unwrap_or_else(|| default_budget(&knapsack));
        let guessed = first_guess.iter().filter_map(|place| knapsack.places.binary_search(place).ok());
        let best = knapsack.complete(&guessed.collect::<Vec<_>>());
        let mut relaxation = Relaxation::new(&knapsack);
        let (pass, ceiling) = if best.items.len() == knapsack.size() {
            (Pass::Proven, best.value)
        } else {
            let all: Vec<usize> = (0..knapsack.size()).collect();
            let bound = knapsack.round_down(relaxation.solve(&knapsack, &all, &knapsack.room));
            match knapsack.size() {
                ..=FEW_ITEMS => (Pass::Branching(Branching::new(&knapsack, bound, Bounds::AllItems)), bound),
                _ => (Pass::FirstPass(FirstPass::new(&knapsack, bound)), bound),
            }
        };
        let knapsack = Rc::new(knapsack);
        Self {
            knapsack,
            relaxation,
            pass,
            best,
            ceiling,
            budget,
            nodes: 0,
            first_pass_nodes: 0,
            visits: Vec::new(),
        }
    }

    /// Visits a slice of nodes that takes some tens of milliseconds at most.
    pub(crate) fn advance(&mut self) {
        let cells = self.knapsack.size() * (self.knapsack.resources + 4);
        for _ in 0..(SLICE.cells / cells.max(1)).clamp(1, SLICE.most_nodes) {
            if self.is_over() {
                break;
            }
            self.visit();
        }
    }

    fn visit(&mut self) {
        self.nodes += 1;
        match &mut self.pass {
            Pass::FirstPass(first_pass) => {
                first_pass.visit(&self.knapsack, &mut self.relaxation, &mut self.best);
                self.first_pass_nodes = self.nodes;
                if first_pass.is_over() || self.nodes >= self.budget - self.budget / BUDGET_PARTS {
                    self.end_first_pass();
                }
            }
            Pass::Branching(branching) => {
                let visit = branching.visit(&self.knapsack, &mut self.relaxation, &mut self.best);
                self.visits.extend((self.visits.len() < MOST_VISITS).then_some(visit));
                if branching.is_over(&self.best) {
                    self.pass = Pass::Proven;
                }
            }
            Pass::Proven => {}
        }
    }

    /// Settles each item whose other choice could not even equal the best set, and leaves the rest to the tree.
    fn end_first_pass(&mut self) {
        self.ceiling = self.bound();
        let all: Vec<usize> = (0..self.knapsack.size()).collect();
        let bound = self.relaxation.solve(&self.knapsack, &all, &self.knapsack.room);
        let gains = &self.relaxation.gains;
        let (mut taken, open): (Vec<usize>, Vec<usize>) = all
            .iter()
            .partition(|&&item| less(self.knapsack.round_down(bound - gains[item].abs()), self.best.value));
        taken.retain(|&item| gains[item] > 0.0);
        self.best.items = self.best.items.iter().filter_map(|item| open.binary_search(item).ok()).collect();
        self.knapsack = Rc::new(self.knapsack.narrowed(&open, &taken));
        self.relaxation = Relaxation::new(&self.knapsack);
        self.pass = match open.len() {
            0 => Pass::Proven,
            _ => Pass::Branching(Branching::new(&self.knapsack, self.ceiling, Bounds::ItemsThatFit)),
        };
    }

    /// No set is worth more, and none of equal value wins the tie.
    pub fn is_proven(&self) -> bool {
        matches!(self.pass, Pass::Proven)
    }

    pub fn is_over(&self) -> bool {
        self.is_proven() || self.nodes >= self.budget
    }

    /// The best set so far, as places in the list that the knapsack was offered.
    pub fn chosen(&self) -> Vec<usize> {
        let mut places = self.knapsack.settled.items.clone();
        places.extend(self.best.items.iter().map(|&item| self.knapsack.places[item]));
        places.sort_unstable();
        places
    }

    pub fn value(&self) -> f64 {
        self.best.value
    }

    /// No set is worth more than this.
    pub fn bound(&self) -> f64 {
        let unseen = match &self.pass {
            Pass::FirstPass(first_pass) => first_pass.bound(),
            Pass::Branching(branching) => branching.bound(),
            Pass::Proven => 0.0,
        };
        unseen.min(self.ceiling).max(self.best.value)
    }

    /// How far the best set so far falls short of the bound, as a share of the bound.
    pub fn gap(&self) -> f64 {
        if no_more(self.bound(), self.value()) { 0.0 } else { 1.0 - self.value() / self.bound() }
    }
}
