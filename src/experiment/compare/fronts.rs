//! How good a front is: its hypervolume, the area of time and cost that it beats.

use crate::base::number::{equal, less};
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

pub(super) const MOST_IN_SNAPSHOT: usize = 500;
/// The reference point lies this far beyond the joint front, as a share of its extent, so that its ends count.
const MARGIN: f64 = 0.1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub steps: u64,
    pub seconds: f64,
    pub front: Vec<Point>,
}

/// Measures fronts against the joint front of them all.
pub struct JointFront {
    pub reference: Point,
    whole: f64,
}

impl JointFront {
    /// `None` without points.
    pub fn new(mut points: Vec<Point>) -> Option<Self> {
        points.sort_by(|a, b| a.makespan.total_cmp(&b.makespan));
        let mut joint: Vec<Point> = Vec::new();
        for point in points {
            if joint.last().is_none_or(|last| less(point.cost, last.cost)) {
                joint.pop_if(|last| point.covers(*last));
                joint.push(point);
            }
        }
        let fastest = joint.first()?;
        let cheapest = joint.last()?;
        let beyond = |best: f64, worst: f64| match (equal(best, worst), worst > 0.0) {
            (false, _) => worst + MARGIN * (worst - best),
            (true, true) => worst + MARGIN * worst,
            (true, false) => 1.0,
        };
        let reference = Point {
            makespan: beyond(fastest.makespan, cheapest.makespan),
            cost: beyond(cheapest.cost, fastest.cost),
        };
        Some(Self { reference, whole: hypervolume(&joint, reference) })
    }

    /// 1 for a front that no other adds to.
    pub fn share(&self, front: &[Point]) -> f64 {
        let area = hypervolume(front, self.reference);
        if less(area, self.whole) { area / self.whole } else { 1.0 }
    }
}

/// The front is by rising makespan.
pub fn hypervolume(front: &[Point], reference: Point) -> f64 {
    let mut area = 0.0;
    let mut ceiling = reference.cost;
    for point in front.iter().take_while(|point| point.makespan < reference.makespan) {
        if point.cost < ceiling {
            area += (reference.makespan - point.makespan) * (ceiling - point.cost);
            ceiling = point.cost;
        }
    }
    area
}

/// Every so many points, with both ends.
pub(super) fn thinned(front: &[Point], most: usize) -> Vec<Point> {
    if front.len() <= most {
        return front.into();
    }
    (0..most).map(|index| front[index * (front.len() - 1) / (most - 1)]).collect()
}
