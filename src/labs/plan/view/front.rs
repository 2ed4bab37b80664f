//! A front as the page draws it.

use crate::labs::plan::run::front::{Front, Solution};
use crate::labs::plan::run::results::{Proof, Stage};
use crate::picture::chart::merge;
use crate::scenario::link::Selection;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fmt;

/// A larger front is thinned to about this many marks, evenly spread along its staircase.
const MOST_MARKS: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrontPicture {
    /// By rising makespan. Both ends and the picked point are always among them.
    pub marks: Vec<Mark>,
    /// How many points the front has.
    pub size: usize,
    pub overtaken: Vec<Point>,
    pub overtaken_count: u64,
    pub proof: Proof,
    /// The `step` of the mark that is selected, or that the limits or the preference pick.
    pub picked: Option<u64>,
    /// There is a deadline or a budget, and no point is within it.
    pub misses_limits: bool,
    pub deadline: Option<f64>,
    pub budget: Option<f64>,
    /// The search's current node.
    pub current: Option<Point>,
    /// By rising makespan: no schedule lies under this line. Empty if there is no gap to show.
    pub bound: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub point: Point,
    pub stage: Stage,
    pub step: u64,
}

impl FrontPicture {
    pub(super) fn new(front: &Front, proof: Proof, selection: &Selection, picked: Option<u64>) -> Self {
        Self {
            marks: marks(front.solutions(), picked, merge::most(selection, MOST_MARKS)),
            size: front.solutions().len(),
            overtaken: Vec::new(),
            overtaken_count: 0,
            proof,
            picked,
            misses_limits: selection.has_limits() && front.best_within(selection).is_none(),
            deadline: selection.deadline,
            budget: selection.budget,
            current: None,
            bound: Vec::new(),
        }
    }
}

fn marks(solutions: &VecDeque<Solution>, picked: Option<u64>, most: usize) -> Vec<Mark> {
    let mark = |&Solution { point, stage, step, .. }: &Solution| Mark { point, stage, step };
    if solutions.len() <= most {
        return solutions.iter().map(mark).collect();
    }
    let first = &solutions[0];
    let last = &solutions[solutions.len() - 1];
    let stretch = |Point { makespan, cost }| {
        let across = (makespan - first.point.makespan) / (last.point.makespan - first.point.makespan);
        let down = (first.point.cost - cost) / (first.point.cost - last.point.cost);
        ((across + down) / 2.0 * most as f64) as usize
    };
    let mut previous = None;
    let is_kept = |solution: &&Solution| {
        let begins_stretch = previous.replace(stretch(solution.point)) != previous;
        begins_stretch || solution.step == last.step || Some(solution.step) == picked
    };
    solutions.iter().filter(is_kept).map(mark).collect()
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match self {
            Self::Greedy => say!("Greedy"),
            Self::Lds => say!("LDS"),
            Self::Beam(width) => say!("Beam {width}", width),
            Self::Packing => say!("Packing"),
            Self::Polishing => say!("Polishing"),
            Self::Proof => say!("Exact search"),
            Self::Baseline => say!("Baseline"),
        })
    }
}
