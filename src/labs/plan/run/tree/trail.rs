//! The nodes that the search left lately. Only the picture reads them.

use super::node::Child;
use std::collections::VecDeque;

#[derive(Clone)]
pub struct Trail {
    steps: u64,
    /// Children come before their parents.
    left: VecDeque<Left>,
}

#[derive(Clone)]
pub struct Left {
    step: u64,
    pub depth: usize,
    /// Its rank among its parent's children.
    pub rank: usize,
    pub children: Vec<Child>,
}

impl Trail {
    pub(super) fn new(steps: u64) -> Self {
        Self { steps, left: VecDeque::new() }
    }

    pub(super) fn clear(&mut self) {
        self.left.clear();
    }

    pub(super) fn record(&mut self, step: u64, depth: usize, rank: usize, children: Vec<Child>) {
        while self.left.front().is_some_and(|old| old.step + self.steps <= step) {
            self.left.pop_front();
        }
        self.left.push_back(Left { step, depth, rank, children });
    }

    /// The same nodes however early the recording began, so a step always has the same picture.
    pub fn before(&self, step: u64) -> impl Iterator<Item = &Left> {
        self.left.iter().filter(move |left| left.step + self.steps > step)
    }
}
