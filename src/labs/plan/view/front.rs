//! A front as the page draws it.

use crate::base::order::Orderable;
use crate::labs::plan::run::front::{Front, Solution};
use crate::labs::plan::run::results::{Proof, Stage};
use crate::picture::chart::merge;
use crate::scenario::chart_options::FrontView;
use crate::scenario::link::Selection;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::collections::vec_deque::Iter;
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
    /// The point that pruned that node, and its numbers.
    pub pruned_by: Option<(Point, String)>,
    pub view: FrontView,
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
            marks: marks_in_view(front.solutions(), picked, selection),
            size: front.solutions().len(),
            overtaken: Vec::new(),
            overtaken_count: 0,
            proof,
            picked,
            misses_limits: selection.has_limits() && front.best_within(selection).is_none(),
            deadline: selection.deadline,
            budget: selection.budget,
            current: None,
            pruned_by: None,
            view: selection.charts.front,
            bound: Vec::new(),
        }
    }
}

/// The stretch that is zoomed in on gets as many marks as the whole.
fn marks_in_view(solutions: &VecDeque<Solution>, picked: Option<u64>, selection: &Selection) -> Vec<Mark> {
    let most = merge::most(selection, MOST_MARKS);
    let mut all = marks(solutions.iter(), picked, most);
    if let Some((from, to)) = selection.charts.front.window {
        let first = solutions.partition_point(|solution| solution.point.makespan < from).saturating_sub(1);
        let end = solutions.partition_point(|solution| solution.point.makespan <= to);
        all.extend(marks(solutions.range(first..end.max(first)), picked, most));
        all.order_by(|a, b| a.point.makespan.total_cmp(&b.point.makespan));
        all.dedup();
    }
    all
}

fn marks(solutions: Iter<Solution>, picked: Option<u64>, most: usize) -> Vec<Mark> {
    let mark = |&Solution { point, stage, step, .. }: &Solution| Mark { point, stage, step };
    let ends = solutions.clone().next().zip(solutions.clone().next_back());
    let Some((first, last)) = ends.filter(|_| solutions.len() > most) else {
        return solutions.map(mark).collect();
    };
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
    solutions.filter(is_kept).map(mark).collect()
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
