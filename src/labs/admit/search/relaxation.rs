//! The bound: the most that some items could be worth if each could be taken in part. That is a linear
//! programme, solved by the dual simplex method from wherever the last one ended.

use super::problem::{Knapsack, take_from};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const TINY: f64 = 1e-9;
/// The inverse gathers rounding errors, so it starts afresh after this many pivots.
const FRESH_EVERY: usize = 2_000;

/// Variables below the knapsack's size are items, and the rest are each resource's unused room.
#[derive(Clone)]
pub(crate) struct Relaxation {
    basis: Vec<usize>,
    /// Of the basis, row by row.
    inverse: Vec<f64>,
    pivots: usize,
    is_basic: Vec<bool>,
    is_open: Vec<bool>,
    /// The part of each open item that the solution takes.
    pub shares: Vec<f64>,
    /// Each open item's value less the price of its needs. Taking an item that loses, or leaving one that
    /// gains, lowers the bound by at least that much.
    pub gains: Vec<f64>,
}

/// Four sums at a time, since one would have to wait for itself.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a, rest_of_a) = a.as_chunks::<4>();
    let (b, rest_of_b) = b.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    let rest: f64 = rest_of_a.iter().zip(rest_of_b).map(|(a, b)| a * b).sum();
    (sums[0] + sums[2]) + (sums[1] + sums[3]) + rest
}

fn add(sum: &mut [f64], factor: f64, other: &[f64]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += factor * other);
}

impl Relaxation {
    pub fn new(knapsack: &Knapsack) -> Self {
        let size = knapsack.size();
        let resources = knapsack.resources;
        Self {
            basis: (size..size + resources).collect(),
            inverse: (0..resources * resources).map(|cell| f64::from(cell % (resources + 1) == 0)).collect(),
            pivots: 0,
            is_basic: (0..size + resources).map(|variable| variable >= size).collect(),
            is_open: vec![false; size],
            shares: vec![0.0; size + resources],
            gains: vec![0.0; size + resources],
        }
    }

    /// The bound for these items in this room. It is worked out again from the prices, and any prices from 0
    /// up give a true bound, so rounding or stopping early can make it loose but never wrong.
    pub fn solve(&mut self, knapsack: &Knapsack, open: &[usize], room: &[f64]) -> f64 {
        if self.pivots > FRESH_EVERY {
            *self = Self::new(knapsack);
        }
        open.iter().for_each(|&item| self.is_open[item] = true);
        self.price(knapsack, open);
        let mut left = room.to_vec();
        for &item in open.iter().filter(|&&item| !self.is_basic[item]) {
            if self.gains[item].abs() > TINY * knapsack.values[item] {
                self.shares[item] = f64::from(self.gains[item] > 0.0);
            }
            self.shares[item] = f64::from(self.shares[item] > 0.5);
            if self.shares[item] > 0.0 {
                take_from(&mut left, knapsack.needs(item));
            }
        }
        for _ in 0..50 + 10 * knapsack.resources {
            let Some((row, excess)) = self.worst_row(&left) else { break };
            if !self.pivot(knapsack, open, row, excess, &mut left) {
                break;
            }
        }
        open.iter().for_each(|&item| self.is_open[item] = false);
        let prices = self.price(knapsack, open);
        dot(&prices, room) + open.iter().map(|&item| self.gains[item].max(0.0)).sum::<f64>()
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.inverse[row * self.basis.len()..][..self.basis.len()]
    }

    /// The price of each resource, and the gains that follow from them.
    fn price(&mut self, knapsack: &Knapsack, open: &[usize]) -> Vec<f64> {
        let mut prices = vec![0.0; self.basis.len()];
        for (row, &variable) in self.basis.iter().enumerate() {
            add(&mut prices, knapsack.values.get(variable).copied().unwrap_or(0.0), self.row(row));
        }
        for (resource, price) in prices.iter_mut().enumerate() {
            *price = if price.is_finite() { price.max(0.0) } else { 0.0 };
            self.gains[knapsack.size() + resource] = -*price;
        }
        for &item in open {
            self.gains[item] = knapsack.values[item] - dot(&prices, knapsack.needs(item));
        }
        prices
    }

    /// Sets the basic shares. Returns the row that is furthest beyond its limits, and by how much.
    fn worst_row(&mut self, left: &[f64]) -> Option<(usize, f64)> {
        let mut worst = None;
        let mut steepest = 0.0;
        for row in 0..self.basis.len() {
            let variable = self.basis[row];
            let share = dot(self.row(row), left);
            let most = self.is_open.get(variable).map_or(f64::INFINITY, |&is_open| f64::from(is_open));
            self.shares[variable] = share;
            let excess = share - share.clamp(0.0, most);
            if excess.abs() > TINY {
                let slope = excess * excess / dot(self.row(row), self.row(row));
                if slope > steepest {
                    worst = Some((row, excess));
                    steepest = slope;
                }
            }
        }
        worst
    }

    /// Brings the row within its limits: flips the items that cost least to flip, until one need only be
    /// flipped in part. That one enters the basis. Returns whether there was one.
    fn pivot(
        &mut self,
        knapsack: &Knapsack,
        open: &[usize],
        row: usize,
        excess: f64,
        left: &mut [f64],
    ) -> bool {
        let size = knapsack.size();
        let weights = self.row(row).to_vec();
        let variables = open.iter().copied().chain(size..size + weights.len());
        let weigh = |variable: usize| match variable.checked_sub(size) {
            None => (variable, dot(&weights, knapsack.needs(variable))),
            Some(resource) => (variable, weights[resource]),
        };
        let mut pulls = Vec::with_capacity(open.len() + weights.len());
        pulls.extend(variables.filter(|&other| !self.is_basic[other]).map(weigh));
        let helps = |&&(variable, pull): &&(usize, f64)| {
            pull * excess.signum() * (1.0 - 2.0 * self.shares[variable]) > TINY
        };
        // The bits of numbers from 0 up sort as the numbers do.
        let cost = |&(variable, pull): &(usize, f64)| {
            Reverse(((self.gains[variable] / pull).abs().to_bits(), Reverse(pull.abs().to_bits()), variable))
        };
        let mut cheapest: BinaryHeap<_> = pulls.iter().filter(helps).map(cost).collect();
        let mut missing = excess.abs();
        let (entering, pull) = loop {
            let Some(Reverse((_, _, variable))) = cheapest.pop() else { return false };
            let (_, pull) = weigh(variable);
            missing -= pull.abs();
            if variable >= size || missing <= TINY {
                break (variable, pull);
            }
            add(left, 2.0 * self.shares[variable] - 1.0, knapsack.needs(variable));
            self.shares[variable] = 1.0 - self.shares[variable];
        };

        let leaving = self.basis[row];
        let step = self.gains[entering] / pull;
        pulls.iter().for_each(|&(variable, pull)| self.gains[variable] -= step * pull);
        self.gains[leaving] = -step;
        self.shares[leaving] = f64::from(excess > 0.0 && self.is_open[leaving]);
        for (variable, sign) in [(leaving, -1.0), (entering, 1.0)] {
            if self.shares[variable] > 0.0 {
                add(left, sign, knapsack.needs(variable));
            }
        }
        for (other, cells) in self.inverse.chunks_mut(weights.len()).enumerate() {
            let along = entering
                .checked_sub(size)
                .map_or_else(|| dot(cells, knapsack.needs(entering)), |at| cells[at]);
            add(cells, (f64::from(other == row) - along) / pull, &weights);
        }
        self.basis[row] = entering;
        self.is_basic[entering] = true;
        self.is_basic[leaving] = false;
        self.pivots += 1;
        true
    }
}
