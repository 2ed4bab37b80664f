//! A heat map.

use super::drawing::{Drawing, Layer, MARGIN, Room};
use super::palette::{self, BAD, BARE_DOTS, BARE_HATCH, MUTED};
use super::rows::Rows;
use super::shape::{Anchor, Area, SMALL_FONT, Shape};
use crate::picture::chart::{Grid, Paint, Texture};
use crate::picture::label;

const HEADING: f64 = 17.0;

pub(super) fn hue(paint: Paint) -> Paint {
    if paint == Paint::Neutral { Paint::Accent } else { paint }
}

pub(super) fn draw(drawing: &mut Drawing, body: &Grid, room: Room) {
    let has_titles = !body.row_title.is_empty() || !body.column_title.is_empty();
    let above = if has_titles { 2.0 * HEADING } else { HEADING };
    let rows = Rows::new(drawing, room, &Vec::from_iter(&body.rows), above, 52.0);
    let width = ((room.width - MARGIN - rows.left) / body.columns.len() as f64).min(140.0);
    let title = |x, text: String, anchor| {
        Shape::fitted((x, rows.y(0) - 1.5 * HEADING), &text, room.width / 2.0 - MARGIN, SMALL_FONT, anchor)
            .fill(MUTED)
    };
    if !body.row_title.is_empty() {
        drawing.add(title(MARGIN, format!("↓ {}", body.row_title), Anchor::Start));
    }
    if !body.column_title.is_empty() {
        let end = (rows.left + width * body.columns.len() as f64).max(room.width.min(420.0) - MARGIN);
        drawing.add(title(end, format!("{} →", body.column_title), Anchor::End));
    }
    for (column, name) in body.columns.iter().enumerate() {
        let at = (rows.left + (column as f64 + 0.5) * width, rows.y(0) - HEADING / 2.0);
        drawing.add(Shape::text(
            at,
            &label::fit_or_abbreviate(name, width - 3.0, rows.font),
            rows.font,
            Anchor::Middle,
        ));
    }
    for (row, (name, cells)) in body.rows.iter().zip(&body.cells).enumerate() {
        drawing.add(Shape::fitted(
            (MARGIN, rows.middle(row)),
            name,
            rows.left - MARGIN - 7.0,
            rows.font,
            Anchor::Start,
        ));
        for (column, (column_name, (strength, look))) in body.columns.iter().zip(cells).enumerate() {
            let area =
                Area::new(rows.left + column as f64 * width, rows.y(row), width, rows.height).inset(1.0);
            // The darkest shade still carries the theme's text.
            let shade = 0.05 + 0.45 * strength.clamp(0.0, 1.0);
            drawing.add(Shape::rect(area, 4.0).fill(palette::strong(hue(look.paint))).faded(shade));
            match look.texture {
                Texture::Hatched => drawing.add(Shape::rect(area, 4.0).fill(BARE_HATCH).faded(0.6)),
                Texture::Dotted => drawing.add(Shape::rect(area, 4.0).fill(BARE_DOTS).faded(0.6)),
                Texture::Alarm => drawing.add(Shape::rect(area.inset(1.0), 3.0).stroke(BAD, 2.0)),
                Texture::Solid | Texture::Faint | Texture::Thin | Texture::Outline | Texture::Band => {}
            }
            if label::width(&look.label, rows.font) <= area.width {
                drawing.add(Shape::text(area.centre(), &look.label, rows.font, Anchor::Middle));
            }
            drawing.ring(area, look);
            drawing.spot(area, Layer::Shape, look, None, &|| {
                say!("for {row} and {column}.", row = name, column = column_name)
            });
        }
    }
}
