//! How far an unproven front can be from the true one.

use super::least::Bounds;
use crate::base::number::{TOLERANCE, less};
use crate::labs::plan::model::Model;
use crate::labs::plan::run::front::Front;
use crate::schedule::Point;
use serde::Serialize;

const DEADLINES: usize = 101;
/// Right at the bound on the makespan, the bound on the cost says little.
const MARGIN: f64 = 1.02;

#[derive(Serialize)]
pub struct Gap {
    /// The mean over deadlines of the front's cost over the bound's, less 1. `None` where the bound is 0.
    pub excess_cost: Option<f64>,
    /// No schedule is faster.
    pub least_makespan: f64,
    #[serde(skip)]
    pub bound: Vec<Point>,
}

impl Gap {
    pub fn new(model: &Model, bounds: &Bounds, front: &Front) -> Option<Self> {
        let fastest = front.solutions().front()?.point;
        let cheapest = front.solutions().back()?.point;
        let at =
            |makespan: f64| Point { makespan, cost: bounds.least_cost(model, makespan * (1.0 + TOLERANCE)) };
        let deadlines = spread(fastest.makespan.max(MARGIN * bounds.makespan), cheapest.makespan, DEADLINES);
        let mut bound: Vec<Point> = deadlines.into_iter().map(at).collect();
        let excess = |least: &Point| Some(front.cheapest_by(least.makespan)?.point.cost / least.cost - 1.0);
        let mean = bound.iter().filter_map(excess).sum::<f64>() / bound.len() as f64;
        bound.insert(0, at(fastest.makespan));
        bound.retain(|point| point.cost.is_finite());
        Some(Self {
            excess_cost: mean.is_finite().then(|| mean.max(0.0)),
            least_makespan: bounds.makespan,
            bound,
        })
    }
}

/// `count` values from `low` to `high`, evenly spaced in the logarithm; or `high` alone if there is no room.
pub fn spread(low: f64, high: f64, count: usize) -> Vec<f64> {
    if count < 2 || !less(low, high) {
        return vec![high];
    }
    (0..count).map(|index| low * libm::pow(high / low, index as f64 / (count - 1) as f64)).collect()
}
