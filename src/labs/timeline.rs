//! What any lab's timeline gains when the user asks: other colours, and the curve of utilisation.

use super::picture::{LabPicture, Picture};
use super::run::LabRun;
use crate::picture::chart::{Body, Chart, colours, merge};
use crate::scenario::Scenario;
use crate::scenario::chart_options::Colouring;
use crate::scenario::link::Selection;
use std::rc::Rc;

const MOST_POINTS: usize = 600;

/// The run's picture, as the selection asks for it.
pub fn picture(run: &dyn LabRun, scenario: &Scenario, selection: &Selection) -> Picture {
    let mut picture = run.picture(selection);
    if selection.charts.shows_utilisation || selection.charts.colouring != Colouring::Usual {
        let timeline = match &mut picture.lab {
            LabPicture::Plan(own) => &mut Rc::make_mut(own).schedule.timeline,
            LabPicture::Place(own) => &mut Rc::make_mut(own).timeline,
            LabPicture::Queue(own) => &mut Rc::make_mut(own).timeline,
            LabPicture::Line(own) => &mut Rc::make_mut(own).timeline,
            LabPicture::Colocate(own) => &mut Rc::make_mut(own).timeline,
            LabPicture::Admit(own) => &mut Rc::make_mut(own).timeline,
        };
        apply_options(Rc::make_mut(timeline), run, scenario, selection);
    }
    picture
}

/// The same for its charts.
pub fn charts(run: &dyn LabRun, scenario: &Scenario, selection: &Selection) -> Vec<Chart> {
    let mut charts = run.charts(selection);
    for timeline in charts.iter_mut().filter(|chart| chart.name == "timeline") {
        apply_options(timeline, run, scenario, selection);
    }
    charts
}

fn apply_options(timeline: &mut Chart, run: &dyn LabRun, scenario: &Scenario, selection: &Selection) {
    colours::recolour(timeline, scenario, selection.charts.colouring);
    if let Body::Lanes(lanes) = &mut timeline.body
        && selection.charts.shows_utilisation
    {
        // It counts the schedule's runs, since the lanes may merge some and leave others out.
        let runs = run.shown_schedule(selection).runs;
        // Without a line for the present, an unfinished run is known only as far as its bars go.
        let bars = lanes.lanes.iter().flat_map(|lane| &lane.bars);
        let drawn = bars.map(|bar| bar.finish).fold(lanes.start, f64::max).min(lanes.end);
        let until = lanes.now.unwrap_or(if run.status().is_finished { lanes.end } else { drawn });
        let mut curve = run.capacity().utilisation(&runs, lanes.start, until);
        // Half a window on each side gives panning something to show at once.
        let (from, to) = lanes.shown();
        let margin = (to - from) / 2.0;
        let first = curve.points.partition_point(|point| point.0 < from - margin).saturating_sub(1);
        let end = curve.points.partition_point(|point| point.0 <= to + margin) + 1;
        let near = &curve.points[first..end.min(curve.points.len())];
        curve.points = merge::points(near, merge::most(selection, MOST_POINTS));
        lanes.utilisation = (curve.capacity > 0.0).then_some(curve);
    }
}
