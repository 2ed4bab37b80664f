//! A Pareto front of finish time against cost, with what a search has to show around it.

use crate::base::units::Units;
use crate::scenario::chart_options::FrontView;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

/// Above this many, only the prominent marks keep their signs, and the rest shrink to dots.
pub(crate) const MOST_SIGNS: usize = 100;
/// The share of each axis that is left free at either end.
const MARGIN: f64 = 0.08;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Front {
    /// Says whether it is proven.
    pub name: String,
    pub units: Units,
    /// By rising makespan.
    pub marks: Vec<FrontMark>,
    /// What each sign stands for.
    pub signs: Vec<(Sign, String)>,
    /// An index into `marks`.
    pub picked: Option<usize>,
    /// The latest of the points that have left the front.
    pub overtaken: Vec<Point>,
    /// How many have left it in all; `None` for a policy that keeps none.
    pub overtaken_count: Option<u64>,
    /// The search's current node.
    pub current: Option<Point>,
    /// The point that pruned that node, and its numbers.
    pub pruned_by: Option<(Point, String)>,
    pub view: FrontView,
    /// By rising makespan: no schedule lies under this line.
    pub bound: Vec<Point>,
    pub deadline: Option<f64>,
    pub budget: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrontMark {
    /// Its name in links.
    pub id: u64,
    pub point: Point,
    pub sign: Sign,
    pub is_prominent: bool,
    /// The name of the stage that found it.
    pub stage: String,
    /// A sentence on how it was found, if there is anything to say.
    pub detail: String,
}

/// Each has a colour too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sign {
    Diamond,
    Square,
    Circle,
}

impl Front {
    /// The seconds to show, unless it is zoomed in.
    pub fn time_range(&self) -> (f64, f64) {
        let Some((fastest, cheapest)) = self.ends() else { return (0.0, 0.0) };
        self.range(fastest.makespan, cheapest.makespan, |point| point.makespan)
    }

    /// The seconds that it is zoomed in on. A zoom that was made on another front would show nothing.
    pub fn window(&self) -> Option<(f64, f64)> {
        let (low, high) = self.time_range();
        self.view.window.filter(|&(from, to)| from < to && from < high && to > low)
    }

    pub(super) fn cost_range(&self) -> (f64, f64) {
        let Some((fastest, cheapest)) = self.ends() else { return (0.0, 0.0) };
        let Some((from, to)) = self.window() else {
            let least = self.bound.last().map_or(cheapest.cost, |least| least.cost.min(cheapest.cost));
            return self.range(least, fastest.cost, |point| point.cost);
        };
        let cost_by = |seconds: f64| {
            let in_time = self.marks.partition_point(|mark| mark.point.makespan <= seconds);
            self.marks[in_time.saturating_sub(1)].point.cost
        };
        self.padded(cost_by(to), cost_by(from))
    }

    fn ends(&self) -> Option<(Point, Point)> {
        Some((self.marks.first()?.point, self.marks.last()?.point))
    }

    fn range(&self, low: f64, high: f64, of: fn(&Point) -> f64) -> (f64, f64) {
        if self.marks.len() == 1 {
            return (if self.view.is_logarithmic { low / 1.6 } else { 0.0 }, 1.6 * high);
        }
        // Overtaken points may stretch the view a little, but not squash the front.
        let near = self.overtaken.iter().map(of).filter(|&value| value <= high + 0.5 * (high - low));
        self.padded(low, near.fold(high, f64::max))
    }

    fn padded(&self, low: f64, high: f64) -> (f64, f64) {
        if low == high {
            (0.95 * low, 1.05 * high)
        } else if self.view.is_logarithmic && low > 0.0 {
            let factor = libm::pow(high / low, MARGIN);
            (low / factor, high * factor)
        } else {
            ((low - MARGIN * (high - low)).max(0.0), high + MARGIN * (high - low))
        }
    }
}
