//! Lines, steps and dots.

use super::drawing::{Drawing, Layer, Spot, Words};
use super::overlay::Overlay;
use super::plane::{Frame, TEXT_LINE};
use super::ruler::{Ruler, among, exact, range, title};
use super::shape::{Area, Px, Shape, Xy};
use super::{looks, palette};
use crate::picture::chart::{Lines, Series, Stroke};

/// With more points than this, markers would run together.
const MOST_MARKERS: usize = 60;

fn has_dots(series: &Series) -> bool {
    matches!(series.stroke, Stroke::Dots | Stroke::LineWithDots | Stroke::StepsWithDots)
        || series.points.len() == 1
}

fn has_steps(series: &Series) -> bool {
    matches!(series.stroke, Stroke::Steps | Stroke::StepsWithDots)
}

pub(super) fn has_small_dots(series: &Series) -> bool {
    series.stroke == Stroke::Dots && series.points.len() > MOST_MARKERS
}

/// Plain lines that only colour would tell apart get a few markers too.
pub(super) fn has_markers(body: &Lines, series: &Series) -> bool {
    let is_solid = |series: &Series| !matches!(series.stroke, Stroke::Dashed | Stroke::Dots);
    has_dots(series) || (is_solid(series) && body.series.iter().filter(|other| is_solid(other)).count() > 1)
}

/// Markers on a line would be taken for the dots of its colour.
fn has_samples(body: &Lines, series: &Series) -> bool {
    body.series.iter().any(|other| other.stroke == Stroke::Dots && other.paint == series.paint)
}

pub(super) fn pen(line: Shape, series: &Series) -> Shape {
    let colour = palette::strong(series.paint);
    if series.stroke == Stroke::Dashed { line.stroke(colour, 1.4).dashed() } else { line.stroke(colour, 1.8) }
}

pub(super) fn draw(drawing: &mut Drawing, body: &Lines, currency: &str) {
    let write = |value| exact(body.x.measure, value, currency);
    let overlay = Overlay { bands: &body.bands, marks: &body.marks, write: &write };
    let points = || body.series.iter().flat_map(|series| &series.points);
    let spare = if body.series.iter().all(has_dots) { 0.04 } else { 0.0 };
    let places = body.marks.iter().map(|mark| mark.at);
    let x_range = range(&body.x, &mut points().map(|point| point.0).chain(places), spare);
    let y_range = range(&body.y, &mut points().map(|point| point.1), 0.06);
    let above = overlay.strip();
    let below = TEXT_LINE + 3.0;
    let plane = Frame { x_title: &title(&body.x), y: &body.y, y_range, currency, above, below }.draw(drawing);
    let area = plane.area;
    let y = &plane.y;
    let x = Ruler::new(&body.x, x_range, (area.x, area.right()), currency);
    overlay.behind(drawing, &x, area.y, area.bottom());
    x.grid(drawing, area.y, area.bottom());
    drawing.shapes.extend(x.labels(area.bottom() + 11.0, (2.0, drawing.width - 5.0)));

    for (index, series) in body.series.iter().enumerate() {
        let line: Vec<(f64, f64)> =
            within(series, &x).iter().map(|point| (x.at(point.0), y.at(point.1))).collect();
        if series.stroke != Stroke::Dots {
            drawing.add(pen(Shape::path(outline(&line, has_steps(series))), series));
        }
        if has_dots(series) && (series.points.len() <= MOST_MARKERS || has_small_dots(series)) {
            let inside = series.points.iter().filter(|point| x.holds(point.0) && y.holds(point.1));
            let places: Vec<(f64, f64)> = inside.map(|point| (x.at(point.0), y.at(point.1))).collect();
            drawing.add(looks::markers(index, series.paint, &places, has_small_dots(series)));
        } else if has_markers(body, series) && !has_samples(body, series) {
            let stagger = (index as f64 + 0.5) / body.series.len() as f64;
            let place = |nth: u8| {
                along(&line, area.x + (f64::from(nth) + stagger) * area.width / 4.0, has_steps(series))
            };
            drawing.add(looks::markers(
                index,
                series.paint,
                &Vec::from_iter((0..4).filter_map(place)),
                false,
            ));
        }
    }
    let mut columns: Vec<f64> = points().map(|point| point.0).filter(|&value| x.holds(value)).collect();
    columns.sort_by(f64::total_cmp);
    columns.dedup();
    drawing.spots.extend(columns.into_iter().map(|value| Spot {
        area: Area { x: x.at(value), width: 0.0, ..area },
        layer: Layer::Column,
        words: Words::At(value),
        task: None,
        machine: None,
    }));
    overlay.in_front(drawing, &x, area.y, area.bottom());
}

/// A series' points within the ruler, and those where its line crosses the ends.
fn within(series: &Series, x: &Ruler) -> Vec<(f64, f64)> {
    let crossing = |at: f64| along(&series.points, at, has_steps(series));
    let inside = series.points.iter().copied().filter(|point| x.holds(point.0));
    let before = series.points.first().filter(|first| !x.holds(first.0)).and_then(|_| crossing(x.low));
    let after = series.points.last().filter(|last| !x.holds(last.0)).and_then(|_| crossing(x.high));
    before.into_iter().chain(inside).chain(after).collect()
}

/// The point of a line at this x, if it reaches there.
fn along(points: &[(f64, f64)], x: f64, has_steps: bool) -> Option<(f64, f64)> {
    let next = points.partition_point(|point| point.0 <= x);
    let before = points.get(next.checked_sub(1)?)?;
    let after = points.get(next)?;
    let share = if has_steps { 0.0 } else { (x - before.0) / (after.0 - before.0) };
    Some((x, before.1 + share * (after.1 - before.1)))
}

fn outline(points: &[(f64, f64)], has_steps: bool) -> String {
    let piece = |(index, &point): (usize, &(f64, f64))| match index {
        0 => format!("M{}", Xy(point)),
        _ if has_steps => format!("H{}V{}", Px(point.0), Px(point.1)),
        _ => format!("L{}", Xy(point)),
    };
    points.iter().enumerate().map(piece).collect()
}

/// The value of each series that has one at this x.
pub(super) fn describe<'a>(body: &'a Lines, x: f64, currency: &str) -> (String, String) {
    let value = |series: &Series| {
        let own = series.points.iter().rfind(|point| point.0 == x).copied();
        let (_, y) =
            own.or_else(|| along(&series.points, x, true).filter(|_| series.stroke == Stroke::Steps))?;
        Some((body.name_of(series), y))
    };
    let values: Vec<(String, f64)> = body.series.iter().filter_map(value).collect();
    let beside = |series: &'a Series| {
        let at = series.points.partition_point(|point| point.0 < x);
        &series.points[at.saturating_sub(1)..series.points.len().min(at + 2)]
    };
    let neighbours = || body.series.iter().flat_map(beside);
    let heights = || values.iter().map(|value| value.1).chain(neighbours().map(|point| point.1));
    let written =
        |(name, y): &(String, f64)| format!("{name} {}", among(body.y.measure, *y, heights(), currency));
    let place = among(body.x.measure, x, neighbours().map(|point| point.0), currency);
    (format!("{} {place}:", body.x.title), values.iter().map(written).collect::<Vec<_>>().join("; "))
}
