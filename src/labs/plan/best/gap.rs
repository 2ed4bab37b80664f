//! How far an unproven front can be from the true one.

use super::setup::{Setup, spread};
use crate::base::number::TOLERANCE;
use crate::base::units::{Units, percent};
use crate::labs::plan::front::Front;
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
    pub(super) fn new(setup: &Setup, front: &Front) -> Option<Self> {
        let (fastest, cheapest) = (front.solutions().front()?.point, front.solutions().back()?.point);
        let at = |makespan: f64| Point {
            makespan,
            cost: setup.bounds.least_cost(&setup.model, makespan * (1.0 + TOLERANCE)),
        };
        let deadlines =
            spread(fastest.makespan.max(MARGIN * setup.bounds.makespan), cheapest.makespan, DEADLINES);
        let mut bound: Vec<Point> = deadlines.into_iter().map(at).collect();
        let excess = |least: &Point| Some(front.cheapest_by(least.makespan)?.point.cost / least.cost - 1.0);
        let mean = bound.iter().filter_map(excess).sum::<f64>() / bound.len() as f64;
        bound.insert(0, at(fastest.makespan));
        bound.retain(|point| point.cost.is_finite());
        Some(Self {
            excess_cost: mean.is_finite().then(|| mean.max(0.0)),
            least_makespan: setup.bounds.makespan,
            bound,
        })
    }

    pub fn sentence(&self, units: &Units) -> String {
        let time = format!("No schedule can finish before {}.", units.time(self.least_makespan));
        match self.excess_cost {
            Some(excess) => {
                format!("On average the front costs {} more than its lower bound. {time}", percent(excess))
            }
            None => time,
        }
    }
}
