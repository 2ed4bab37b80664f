//! The curve of utilisation over a timeline's lanes.

use super::drawing::{Drawing, Layer, MARGIN, Spot, Words};
use super::palette::{ACCENT, LINE_STRONG, MUTED};
use super::ruler::Ruler;
use super::shape::{Anchor, Area, Px, SMALL_FONT, Shape, Xy, sharp};
use crate::base::units::exact_seconds;
use crate::picture::chart::Utilisation;

/// The width of `100%` with its margins.
pub(super) const TICKS_WIDTH: f64 = MARGIN + 42.0;

/// Of the strip, in a chart of this height.
pub(super) fn height(room: f64) -> f64 {
    (room * 0.26).clamp(36.0, 130.0).round()
}

pub(super) fn draw(drawing: &mut Drawing, curve: &Utilisation, ruler: &Ruler, from_y: f64, height: f64) {
    let (top, bottom) = (sharp(from_y + 7.0), sharp(from_y + height - 12.0));
    let peak = curve.points.iter().map(|point| point.1).fold(0.0, f64::max);
    // A cluster that is never more than a little used would give a flat line.
    let ceiling = if peak > 0.0 && peak < 0.2 * curve.capacity { peak } else { peak.max(curve.capacity) };
    let y = |amount: f64| bottom - (bottom - top) * amount / ceiling;
    for amount in [0.0, ceiling] {
        drawing.add(Shape::line((ruler.span.0, y(amount)), (ruler.span.1, y(amount)), LINE_STRONG, 0.7));
        let at = (ruler.span.0 - 5.0, y(amount));
        drawing.add(Shape::fitted(at, &curve.share(amount), at.0, SMALL_FONT, Anchor::End).fill(MUTED));
    }
    let stretches = curve.points.windows(2).map(|pair| (pair[0].0, pair[1].0, pair[0].1));
    let shown: Vec<_> = stretches.filter(|&(from, to, _)| ruler.meets(from, to)).collect();
    let Some(&(start, _, first)) = shown.first() else { return };
    let steps: String =
        shown.iter().map(|&(_, to, amount)| format!("V{}H{}", Px(y(amount)), Px(ruler.at(to)))).collect();
    let start = ruler.at(start);
    drawing.add(
        Shape::path(format!("M{}{steps}V{}z", Xy((start, bottom)), Px(bottom))).fill(ACCENT).faded(0.18),
    );
    drawing.add(
        Shape::path(format!("M{}{steps}", Xy((start, y(first))))).stroke(ACCENT, 1.6).class("utilisation"),
    );
    drawing.spots.extend(shown.into_iter().map(|(from, to, amount)| Spot {
        area: Area::new(ruler.at(from), top, (ruler.at(to) - ruler.at(from)).max(1.0), bottom - top),
        layer: Layer::Shape,
        words: Words::Given(
            format!("{}:", curve.name),
            say!("{reading} at {time}.", reading = curve.reading(amount), time = exact_seconds(from)),
        ),
        task: None,
        machine: None,
    }));
}
