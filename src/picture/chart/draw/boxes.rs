//! Box plots.

use super::drawing::{Drawing, Layer, Spot, Words};
use super::looks;
use super::palette::{self, MUTED, RAISED};
use super::plane::{Frame, TEXT_LINE};
use super::ruler::{exact, range};
use super::shape::{Anchor, Area, SMALL_FONT, Shape, Xy, widest};
use crate::picture::chart::{Boxes, Paint};

pub(super) fn draw(drawing: &mut Drawing, body: &Boxes, currency: &str) {
    let groups = body.groups.len().max(1);
    let label_width = widest(body.groups.iter(), SMALL_FONT) + 6.0;
    let is_numeric = body.groups.iter().all(|name| name.starts_with(|first: char| first.is_ascii_digit()));
    // Names that would touch take turns on two lines. Numbers are thinned out instead.
    let lines = if !is_numeric && label_width * groups as f64 > drawing.width - 90.0 { 2 } else { 1 };
    let mut values = body.series.iter().flat_map(|(_, boxes)| boxes).flatten().flatten().copied();
    let y_range = range(&body.y, &mut values, 0.06);
    let below = lines as f64 * TEXT_LINE + 3.0;
    let plane =
        Frame { x_title: &body.x_title, y: &body.y, y_range, currency, above: 0.0, below }.draw(drawing);
    let area = plane.area;
    let y = &plane.y;

    let slot = area.width / groups as f64;
    let stride = if is_numeric { (label_width / slot).ceil().max(1.0) as usize } else { 1 };
    for (group, name) in body.groups.iter().enumerate().step_by(stride) {
        let at = (
            area.x + (group as f64 + 0.5) * slot,
            area.bottom() + 11.0 + (group % lines) as f64 * (TEXT_LINE - 2.0),
        );
        let room = (slot * (stride * lines) as f64 - 3.0).min(2.0 * at.0.min(drawing.width - at.0));
        drawing.add(Shape::fitted(at, name, room, SMALL_FONT, Anchor::Middle).fill(MUTED));
    }
    if body.series.len() > 1 {
        // Beneath the grid lines.
        let stripe = |group: usize| {
            Shape::rect(Area { x: area.x + group as f64 * slot, width: slot, ..area }, 0.0).fill(RAISED)
        };
        drawing.shapes.splice(0..0, (1..groups).step_by(2).map(stripe));
    }

    let present =
        |group: usize| body.series.iter().filter(move |(_, boxes)| matches!(boxes.get(group), Some(Some(_))));
    let is_one_each = (0..groups).all(|group| present(group).count() <= 1);
    let side_by_side = if is_one_each { 1.0 } else { body.series.len() as f64 };
    let pitch = (slot * 0.84 / side_by_side).min(44.0);
    for (index, (name, boxes)) in body.series.iter().enumerate() {
        let paint = Paint::Series(index);
        let mut medians = Vec::new();
        let colour = palette::strong(paint);
        let offset = if is_one_each { 0.0 } else { (index as f64 + 0.5 - side_by_side / 2.0) * pitch };
        for (group, (group_name, five)) in body.groups.iter().zip(boxes).enumerate() {
            let Some(five) = five else { continue };
            let x = area.x + (group as f64 + 0.5) * slot + offset;
            let half = pitch * 0.38;
            let [least, lower, median, upper, greatest] = five.map(|value| y.at(value));
            let cap =
                |level: f64| format!("M{}L{}", Xy((x - half / 2.0, level)), Xy((x + half / 2.0, level)));
            let stem = |from: f64, to: f64| format!("M{}L{}", Xy((x, from)), Xy((x, to)));
            let whiskers = [cap(least), stem(least, lower), stem(upper, greatest), cap(greatest)].concat();
            drawing.add(Shape::path(whiskers).stroke(colour, 1.0));
            let middle_half = Shape::rect(Area::new(x - half, upper, 2.0 * half, lower - upper), 2.0);
            drawing.add(middle_half.fill(palette::soft(paint)).faded(0.4).stroke(colour, 1.0));
            drawing.add(Shape::line((x - half, median), (x + half, median), colour, 2.0));
            medians.push((x, median));

            let [least_text, lower, median, upper, greatest_text] =
                five.map(|value| exact(body.y.measure, value, currency));
            let values = say!(
                "median {median}; middle half {lower} to {upper}; all {least} to {greatest}.",
                median,
                lower,
                upper,
                least = least_text,
                greatest = greatest_text
            );
            let parts = [name, group_name].into_iter().filter(|part| !part.is_empty());
            let mut heading: Vec<&str> = parts.map(String::as_str).collect();
            heading.dedup();
            drawing.spots.push(Spot {
                area: Area::new(x - pitch / 2.0, greatest - 4.0, pitch, least - greatest + 8.0),
                layer: Layer::Shape,
                words: Words::Given(heading.join(", ") + ":", values),
                task: None,
                machine: None,
            });
        }
        if is_numeric && medians.len() > 1 {
            let trend = medians.iter().map(|&at| Xy(at).to_string()).collect::<Vec<_>>().join("L");
            drawing.add(Shape::path(format!("M{trend}")).stroke(colour, 0.9));
        }
        drawing.add(looks::markers(index, paint, &medians, pitch < 4.0));
    }
}
