//! Horizontal bars, each made of parts.

use super::drawing::{Drawing, Layer, Room, Words};
use super::looks;
use super::overlay::Overlay;
use super::palette::{LINE_STRONG, MUTED, RAISED};
use super::rows::Rows;
use super::ruler::{Ruler, exact, range};
use super::shape::{Anchor, Area, SMALL_FONT, Shape};
use crate::base::measure::Measure;
use crate::picture::chart::{Scale, Stack, Stacks, Symbol};

const HEADINGS: f64 = 18.0;

fn sum(row: &Stack) -> f64 {
    row.parts.iter().fold(0.0, |sum, part| sum + part.0)
}

pub(super) fn draw(drawing: &mut Drawing, body: &Stacks, currency: &str, room: Room) {
    let write = |value| exact(body.x.measure, value, currency);
    let overlay = Overlay { bands: &body.bands, marks: &body.marks, write: &write };
    let panes = body.panes.len().max(1);
    let names: Vec<&String> = body.rows.iter().step_by(panes).map(|row| &row.name).collect();
    let rows = Rows::new(drawing, room, &names, overlay.strip() + 2.0, 34.0);
    let pane_width = (room.width - rows.left) / panes as f64;
    let totals = rows.totals_width(body.rows.iter().map(|row| &row.total), pane_width * 0.42);

    let shares = Scale { measure: Measure::Share, range: Some((0.0, 1.0)), ..body.x.clone() };
    let scale = if body.is_relative { &shares } else { &body.x };
    let ends = body.rows.iter().map(|row| sum(row).max(row.capacity.unwrap_or(0.0)));
    let places = body.marks.iter().map(|mark| mark.at).chain(body.bands.iter().map(|band| band.finish));
    let shown = range(scale, &mut ends.chain(places).chain([0.0]), 0.0);
    let (top, bottom) = (overlay.strip(), drawing.height);
    for (index, row) in body.rows.iter().step_by(panes).enumerate() {
        let total = |row: &Stack| if row.total.is_empty() { write(sum(row)) } else { row.total.clone() };
        let totals = body.rows[index * panes..].iter().take(panes).map(total);
        let totals = totals.reduce(|first, second| say!("{first} against {second}", first, second));
        rows.name(
            drawing,
            index,
            &row.name,
            row.machine.as_ref(),
            Words::Given(row.name.clone(), totals.unwrap_or_default()),
        );
    }
    for pane in 0..panes {
        let left = rows.left + pane as f64 * pane_width;
        let span = (left, (left + pane_width - totals).max(left + 10.0));
        let ruler = Ruler::new(scale, shown, span, currency);
        overlay.behind(drawing, &ruler, top, bottom);
        ruler.grid(drawing, top, bottom);
        for (index, row) in body.rows.iter().enumerate().skip(pane).step_by(panes) {
            let unit = if body.is_relative { row.capacity.unwrap_or(sum(row)).max(1e-300) } else { 1.0 };
            let inset = (rows.height * 0.14).floor();
            let stretch = |from: f64, to: f64| {
                let (left, right) = (ruler.at(from / unit), ruler.at(to / unit));
                Area::new(
                    left,
                    rows.y(index / panes) + inset,
                    (right - left).max(1.0),
                    rows.height - 2.0 * inset,
                )
            };
            stack(drawing, row, &stretch, &write);
            let after = (span.1 + 6.0, rows.middle(index / panes));
            drawing
                .add(Shape::fitted(after, &row.total, totals - 10.0, rows.font, Anchor::Start).fill(MUTED));
            for mark in body.marks.iter().filter(|mark| mark.lane == Some(index)) {
                let Area { x, y, height, .. } = stretch(mark.at, mark.at);
                let y = if mark.symbol == Symbol::Rule { y + height / 2.0 } else { y };
                drawing.add(looks::symbol((x, y), mark.symbol, mark.look.paint));
                drawing.spot(Area::around((x, y), 5.0), Layer::Mark, &mark.look, None, &|| write(mark.at));
            }
        }
        overlay.in_front(drawing, &ruler, top, bottom);
        let bounds = if panes == 1 { (2.0, room.width - 2.0) } else { (left - 6.0, left + pane_width - 8.0) };
        drawing.axis.extend(ruler.labels(9.0, bounds));
        // The headings stand under the ticks, where they stay in sight while the rows scroll.
        let at = ((span.0 + span.1) / 2.0, 25.0);
        drawing.axis.push(match body.panes.get(pane) {
            Some(heading) => {
                Shape::fitted((left, at.1), heading, pane_width - 6.0, SMALL_FONT, Anchor::Start)
            }
            None => Shape::fitted(
                at,
                &body.x.title,
                2.0 * at.0.min(room.width - at.0),
                SMALL_FONT,
                Anchor::Middle,
            )
            .fill(MUTED),
        });
    }
    drawing.axis_height =
        if body.panes.is_empty() && body.x.title.is_empty() { 18.0 } else { 16.0 + HEADINGS };
}

/// `stretch` gives the area between two values.
fn stack(
    drawing: &mut Drawing,
    row: &Stack,
    stretch: &dyn Fn(f64, f64) -> Area,
    write: &dyn Fn(f64) -> String,
) {
    if let Some(capacity) = row.capacity {
        drawing.add(Shape::rect(stretch(0.0, capacity), 3.5).fill(RAISED).stroke(LINE_STRONG, 0.6));
    }
    let mut from = 0.0;
    for (amount, look) in row.parts.iter().filter(|part| part.0 > 0.0) {
        let area = stretch(from, from + amount);
        from += amount;
        looks::block(&mut drawing.shapes, area, look);
        looks::caption(&mut drawing.shapes, area, look);
        drawing.ring(area, look);
        drawing.spot(area, Layer::Shape, look, row.machine.as_ref(), &|| write(*amount));
    }
}
