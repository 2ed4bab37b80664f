//! The Pareto front: the schedules that no other beats on both time and cost.

use super::results::Stage;
use crate::base::number::{TOLERANCE, index_at, less, no_more};
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use crate::schedule::Point;
use std::collections::VecDeque;
use std::rc::Rc;

/// Older ones are only counted, so that memory does not grow with the search.
const MOST_OVERTAKEN: usize = 200;

#[derive(Clone, Debug)]
pub struct Solution {
    pub point: Point,
    pub stage: Stage,
    /// Its name in links: the step that found it, or its serial number where a step can find several.
    pub step: u64,
    /// One for each level.
    pub machines: Rc<[MachineId]>,
    /// One for each level. Without them, the tasks start in the levels' order, each as early as it can.
    pub starts: Option<Rc<[f64]>>,
}

#[derive(Clone, Debug, Default)]
pub struct Front {
    /// By rising makespan, and so by falling cost.
    solutions: VecDeque<Solution>,
    overtaken: VecDeque<Point>,
    overtaken_count: u64,
}

impl Front {
    pub(crate) fn solutions(&self) -> &VecDeque<Solution> {
        &self.solutions
    }

    /// The latest points that were on the front and left it, and how many have in all.
    pub(crate) fn overtaken(&self) -> (impl Iterator<Item = Point>, u64) {
        (self.overtaken.iter().copied(), self.overtaken_count)
    }

    /// A point of the front that is no slower and no dearer.
    pub(crate) fn covering(&self, point: Point) -> Option<Point> {
        self.cheapest_by(point.makespan)
            .map(|cheapest| cheapest.point)
            .filter(|cheapest| cheapest.covers(point))
    }

    /// The deadline must be finite.
    pub(crate) fn cheapest_by(&self, deadline: f64) -> Option<&Solution> {
        let in_time = self.solutions.partition_point(|solution| no_more(solution.point.makespan, deadline));
        self.solutions.get(in_time.checked_sub(1)?)
    }

    pub(crate) fn fastest_for(&self, budget: f64) -> Option<&Solution> {
        self.solutions.get(self.solutions.partition_point(|solution| !no_more(solution.point.cost, budget)))
    }

    /// Whether schedules that take at least `soonest`, and cost at least `least` within a deadline, may hold a new
    /// point. That would lie under some corner of the staircase.
    #[inline]
    pub(crate) fn may_gain(&self, soonest: f64, mut least: impl FnMut(f64) -> f64) -> bool {
        let mut corner = self.solutions.len();
        loop {
            let makespan = self.solutions.get(corner).map(|solution| solution.point.makespan);
            if makespan.is_some_and(|makespan| !less(soonest, makespan)) {
                return false;
            }
            let least = least(makespan.map_or(f64::INFINITY, just_under));
            if least.is_infinite() {
                return false;
            }
            // An earlier deadline costs no less, so only corners dearer than this are left to try.
            let dearer = self.solutions.partition_point(|solution| less(least, solution.point.cost));
            if dearer >= corner {
                return true;
            }
            corner = dearer;
        }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.solutions.iter().map(|solution| solution.point)
    }

    /// Keeps only both ends, and the cheapest point for each of these rising deadlines.
    pub fn thin(&mut self, deadlines: &[f64]) {
        let mut deadlines = deadlines.iter().peekable();
        let mut is_kept = vec![true; self.solutions.len()];
        for (index, next) in self.solutions.iter().enumerate().skip(1) {
            let mut serves_a_deadline = index == 1;
            while deadlines.next_if(|&&deadline| !no_more(next.point.makespan, deadline)).is_some() {
                serves_a_deadline = true;
            }
            is_kept[index - 1] = serves_a_deadline;
        }
        let mut is_kept = is_kept.into_iter();
        self.solutions.retain(|_| is_kept.next() == Some(true));
    }

    pub(crate) fn footprint(&self) -> usize {
        self.solutions.len() * size_of::<Solution>()
    }

    /// Adds a solution that nothing covers, and returns how many it overtook.
    pub fn insert(&mut self, new: Solution) -> usize {
        let first = self.solutions.partition_point(|old| !no_more(new.point.makespan, old.point.makespan));
        let count = self.solutions.range(first..).take_while(|old| new.point.covers(old.point)).count();
        self.overtaken.extend(self.solutions.range(first..first + count).map(|old| old.point));
        if count == 0 {
            self.solutions.insert(first, new);
        } else {
            self.solutions[first] = new;
            self.solutions.drain(first + 1..first + count);
        }
        self.overtaken.drain(..self.overtaken.len().saturating_sub(MOST_OVERTAKEN));
        self.overtaken_count += count as u64;
        count
    }

    pub fn found_at(&self, step: u64) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.step == step)
    }

    /// The cheapest within a deadline; with only a budget, the fastest within that.
    pub(crate) fn best_within(&self, limits: &Selection) -> Option<&Solution> {
        let is_within = |value, limit: Option<f64>| limit.is_none_or(|limit| no_more(value, limit));
        let [deadline, budget] = [limits.deadline, limits.budget].map(|limit| limit.map(with_rounding));
        let mut within = self.solutions.iter().filter(|Solution { point, .. }| {
            is_within(point.makespan, deadline) && is_within(point.cost, budget)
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

/// The largest number that counts as less.
pub fn just_under(value: f64) -> f64 {
    value * (1.0 - TOLERANCE)
}

/// A limit of five to nine digits was copied from a point's rounded figure, so it admits what rounds to it.
/// A rounder one, such as 3,600, is meant as it stands.
fn with_rounding(limit: f64) -> f64 {
    let first_digit = libm::exp10(libm::log10(limit).floor());
    let mut places = (0..9).map(|later| first_digit / libm::exp10(f64::from(later))).enumerate();
    match places.find(|&(_, place)| ((limit / place).round() - limit / place).abs() < 1e-6) {
        Some((4.., last_digit)) => limit + last_digit / 2.0,
        _ => limit,
    }
}
