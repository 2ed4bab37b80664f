//! The Pareto front: the schedules that no other beats on both time and cost.

use crate::base::number::{index_at, no_more};
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;

/// Older ones are only counted, so that memory does not grow with the search.
const MOST_OVERTAKEN: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Greedy,
    Lds,
    Beam(usize),
}

impl Stage {
    /// Stages count from 0, so a beam's number is its width.
    pub fn numbered(number: usize) -> Self {
        match number {
            0 => Self::Greedy,
            1 => Self::Lds,
            width => Self::Beam(width),
        }
    }

    pub fn width(self) -> usize {
        if let Self::Beam(width) = self { width } else { 1 }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greedy => out.write_str("Greedy"),
            Self::Lds => out.write_str("LDS"),
            Self::Beam(width) => write!(out, "Beam {width}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub point: Point,
    pub stage: Stage,
    /// The step that found it, which is also its name in links.
    pub step: u64,
    /// One for each level.
    pub machines: Rc<[MachineId]>,
}

#[derive(Clone, Debug, Default)]
pub struct Front {
    /// By rising makespan, and so by falling cost.
    solutions: Vec<Solution>,
    overtaken: VecDeque<Point>,
    overtaken_count: u64,
}

impl Front {
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The latest points that were on the front and left it, and how many have in all.
    pub fn overtaken(&self) -> (impl Iterator<Item = Point>, u64) {
        (self.overtaken.iter().copied(), self.overtaken_count)
    }

    /// A point of the front that is no slower and no dearer.
    pub fn covering(&self, point: Point) -> Option<Point> {
        let no_slower =
            self.solutions.partition_point(|solution| no_more(solution.point.makespan, point.makespan));
        self.solutions[..no_slower]
            .last()
            .map(|cheapest| cheapest.point)
            .filter(|cheapest| cheapest.covers(point))
    }

    /// Adds a solution that nothing covers, and returns how many it overtook.
    pub fn insert(&mut self, new: Solution) -> usize {
        let first = self.solutions.partition_point(|old| !no_more(new.point.makespan, old.point.makespan));
        let count = self.solutions[first..].iter().take_while(|old| new.point.covers(old.point)).count();
        self.overtaken.extend(self.solutions.splice(first..first + count, [new]).map(|old| old.point));
        self.overtaken.drain(..self.overtaken.len().saturating_sub(MOST_OVERTAKEN));
        self.overtaken_count += count as u64;
        count
    }

    pub fn found_at(&self, step: u64) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.step == step)
    }

    /// The cheapest within a deadline; with only a budget, the fastest within that.
    pub fn best_within(&self, limits: &Selection) -> Option<&Solution> {
        let is_within = |value, limit: Option<f64>| limit.is_none_or(|limit| no_more(value, limit));
        let mut within = self.solutions.iter().filter(|Solution { point, .. }| {
            is_within(point.makespan, limits.deadline) && is_within(point.cost, limits.budget)
        });
        match (limits.deadline, limits.budget) {
            (Some(_), _) => within.next_back(),
            (None, Some(_)) => within.next(),
            (None, None) => None,
        }
    }

    pub fn preferred(&self, preference: f64) -> Option<&Solution> {
        self.solutions.get(index_at(self.solutions.len(), preference))
    }
}
