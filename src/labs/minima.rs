//! An index of a changing set of items, each with a row of numbers. Every node of a binary tree over the items
//! knows the least of each column below it, so a search can pass over whole branches. A column of negated numbers
//! gives the most. It works best if items that are numbered alike have like rows.

use std::ops::Range;

/// The items under one leaf.
const BUCKET: usize = 8;
const ROOT: usize = 1;

#[derive(Clone)]
pub(crate) struct Minima {
    width: usize,
    /// The first leaf. The children of node n are 2n and 2n + 1.
    leaves: usize,
    is_in: Vec<bool>,
    /// By node: how many items are below it, and its row.
    counts: Vec<u32>,
    rows: Vec<f64>,
}

fn lower(least: &mut f64, number: f64) {
    *least = if number < *least { number } else { *least };
}

fn lower_all(row: &mut [f64], numbers: impl Iterator<Item = f64>) {
    numbers.enumerate().for_each(|(column, number)| lower(&mut row[column], number));
}

impl Minima {
    /// None of the items is in the set yet.
    pub fn new(items: usize, width: usize) -> Self {
        let leaves = items.div_ceil(BUCKET).max(1);
        let rows = vec![f64::INFINITY; 2 * leaves * width];
        Self { width, leaves, is_in: vec![false; items], counts: vec![0; 2 * leaves], rows }
    }

    /// The least of each column, which is infinite while the set is empty.
    pub fn least(&self) -> &[f64] {
        &self.rows[self.cells(ROOT)]
    }

    pub fn contains(&self, item: usize) -> bool {
        self.is_in[item]
    }

    pub fn insert(&mut self, item: usize, numbers: impl Iterator<Item = f64>) {
        let leaf = self.leaves + item / BUCKET;
        let cells = self.cells(leaf);
        self.is_in[item] = true;
        self.counts[leaf] += 1;
        lower_all(&mut self.rows[cells], numbers);
        self.update_above(leaf);
    }

    /// `numbers` gives the row of any item that is still in the set.
    pub fn remove<I: Iterator<Item = f64>>(&mut self, item: usize, numbers: impl Fn(usize) -> I) {
        let leaf = self.leaves + item / BUCKET;
        let (cells, bucket) = (self.cells(leaf), self.bucket(leaf));
        self.is_in[item] = false;
        self.counts[leaf] -= 1;
        let row = &mut self.rows[cells];
        row.fill(f64::INFINITY);
        bucket.filter(|&other| self.is_in[other]).for_each(|other| lower_all(row, numbers(other)));
        self.update_above(leaf);
    }

    /// Branch and bound, the lower `bound` first. It enters each node whose bound is within the limit and whose
    /// row `may_hold` what is sought. `visit` gets an item and the limit, and returns the new limit.
    pub fn search(
        &self,
        mut limit: f64,
        bound: impl Fn(&[f64]) -> f64,
        may_hold: impl Fn(&[f64]) -> bool,
        mut visit: impl FnMut(usize, f64) -> f64,
    ) {
        let bounded = |node| (self.counts[node] > 0).then(|| (bound(&self.rows[self.cells(node)]), node));
        let mut open = Vec::with_capacity(32);
        open.extend(bounded(ROOT));
        while let Some((least, node)) = open.pop() {
            if least > limit || !may_hold(&self.rows[self.cells(node)]) {
                continue;
            }
            if node >= self.leaves {
                let items = self.bucket(node).filter(|&item| self.is_in[item]);
                limit = items.fold(limit, |limit, item| visit(item, limit));
            } else {
                let (left, right) = (bounded(2 * node), bounded(2 * node + 1));
                let (sooner, later) = if right < left { (right, left) } else { (left, right) };
                open.extend(later);
                open.extend(sooner);
            }
        }
    }

    /// Of the items that are `wanted`, the one with the least `key` up to the limit. Keys are all different, and
    /// stand in this column.
    pub fn first(
        &self,
        (column, limit): (usize, f64),
        key: impl Fn(usize) -> f64,
        may_hold: impl Fn(&[f64]) -> bool,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut first = None;
        let visit = |item, limit| {
            if key(item) > limit || !is_wanted(item) {
                return limit;
            }
            first = Some(item);
            key(item)
        };
        self.search(limit, |row| row[column], may_hold, visit);
        first
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        self.is_in.len() + size_of_val(&self.counts[..]) + size_of_val(&self.rows[..])
    }

    fn cells(&self, node: usize) -> Range<usize> {
        node * self.width..(node + 1) * self.width
    }

    fn bucket(&self, leaf: usize) -> Range<usize> {
        let first = (leaf - self.leaves) * BUCKET;
        first..self.is_in.len().min(first + BUCKET)
    }

    fn update_above(&mut self, mut node: usize) {
        while node > ROOT {
            node /= 2;
            self.counts[node] = self.counts[2 * node] + self.counts[2 * node + 1];
            let cells = self.cells(node);
            let (above, below) = self.rows.split_at_mut(2 * cells.start);
            let (left, right) = below.split_at(self.width);
            for ((least, &left), &right) in above[cells].iter_mut().zip(left).zip(right) {
                *least = left;
                lower(least, right);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn it_finds_what_a_scan_finds_as_items_come_and_go() {
        let mut random = Random::new(1, 0);
        for items in [1, 7, 8, 9, 50, 200] {
            let rows: Vec<[f64; 2]> =
                (0..items).map(|item| [(item * 211 % items) as f64, random.uniform()]).collect();
            let (mut minima, mut is_in) = (Minima::new(items, 2), vec![false; items]);
            for _ in 0..600 {
                let (item, most) = (random.below(items), random.uniform() / 4.0);
                is_in[item] = !is_in[item];
                match is_in[item] {
                    true => minima.insert(item, rows[item].into_iter()),
                    false => minima.remove(item, |other| rows[other].into_iter()),
                }
                let is_small = |row: &[f64]| row[1] <= most;
                let small = (0..items).filter(|&item| is_in[item] && is_small(&rows[item]));
                let found =
                    minima.first((0, f64::MAX), |item| rows[item][0], is_small, |item| is_small(&rows[item]));
                assert_eq!(found, small.min_by_key(|&item| rows[item][0] as usize));
            }
        }
    }
}
