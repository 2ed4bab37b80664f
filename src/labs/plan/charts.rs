//! The front, a timeline and the tree, for exports and comparisons.

use super::{FrontPicture, PlanPicture, Proof, Shown};
use crate::base::measure::Measure;
use crate::base::words::grouped;
use crate::picture::chart::{Body, Chart, Lines, Paint, Scale, Series, Stroke};
use crate::picture::tree::Tree;

impl PlanPicture {
    pub(super) fn charts(&self) -> Vec<Chart> {
        let currency = self.units.currency();
        let mut timeline = Chart::clone(&self.schedule.timeline);
        if self.front.size == 0 && matches!(self.shown, Shown::Current { placed: 0, .. }) {
            timeline.notes = vec!["There is no schedule.".into()];
        }
        let bill = self.schedule.bill.as_deref().cloned();
        [front_chart(&self.front, currency), timeline].into_iter().chain(bill).collect()
    }
}

pub fn front_chart(front: &FrontPicture, currency: &str) -> Chart {
    let series = |name: &str, paint, stroke, points| Series { name: name.into(), paint, stroke, points };
    let name = match front.proof {
        Proof::Proven => "Proven front",
        Proof::ForThisOrder => "Best for this order of tasks",
        _ => "Front, not proven",
    };
    let points = front.marks.iter().map(|mark| mark.point.pair()).collect();
    let mut all = vec![series(name, Paint::Accent, Stroke::StepsWithDots, points)];
    if !front.bound.is_empty() {
        let points = front.bound.iter().map(|point| point.pair()).collect();
        all.push(series("Lower bound", Paint::Neutral, Stroke::Dashed, points));
    }
    let scale = |title: &str, measure| Scale { title: title.into(), measure, ..Scale::default() };
    let (x, y) = (scale("Finish time (makespan)", Measure::Seconds), scale("Cost", Measure::Money));
    let body = Body::Lines(Lines { x, y, series: all, ..Lines::default() });
    let mut chart = Chart::new("front", "Pareto front", currency, body);
    if front.size == 0 {
        chart.notes.push("There is no schedule.".into());
    } else if front.marks.len() < front.size {
        chart.notes.push(format!("{} of the {} points are drawn.", front.marks.len(), grouped(front.size)));
    }
    chart
}

pub fn tree_chart(tree: &Tree, currency: &str) -> Chart {
    Chart::new("tree", "Search tree", currency, Body::Tree(tree.clone()))
}
