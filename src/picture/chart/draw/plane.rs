//! The frame that lines and box plots share: a y axis, and the titles of both axes.

use super::drawing::{Drawing, MARGIN};
use super::palette::{LINE, LINE_STRONG, MUTED};
use super::ruler::{self, Ruler};
use super::shape::{Anchor, Area, Px, SMALL_FONT, Shape, sharp, widest};
use crate::picture::chart::Scale;
use crate::picture::label;

/// The height of a line of ticks or of a title.
pub(super) const TEXT_LINE: f64 = 15.0;
/// In a lower drawing the titles share one line.
const ROOMY: f64 = 150.0;

pub(super) struct Plane {
    pub area: Area,
    pub y: Ruler,
}

pub(super) struct Frame<'a> {
    pub x_title: &'a str,
    pub y: &'a Scale,
    pub y_range: (f64, f64),
    pub currency: &'a str,
    /// Kept free above the plot, and for the x axis' ticks below it.
    pub above: f64,
    pub below: f64,
}

impl Frame<'_> {
    pub(super) fn draw(&self, drawing: &mut Drawing) -> Plane {
        let Self { x_title, y: scale, above, below, .. } = *self;
        let (width, height) = (drawing.width, drawing.height);
        let y_title = &ruler::title(scale);
        let [x_width, y_width] = [x_title, y_title].map(|title| label::width(title, SMALL_FONT));
        let is_upright = height >= ROOMY && y_width <= height - below - TEXT_LINE;
        let has_heading = !is_upright && y_width > 0.0;
        let shares_heading = has_heading && height < ROOMY && x_width + y_width + 64.0 <= width;
        let has_footing = x_width > 0.0 && !shares_heading;
        let top = above.max(7.0) + if has_heading { TEXT_LINE } else { 0.0 };
        let bottom =
            sharp((height - below - if has_footing { TEXT_LINE + 1.0 } else { 0.0 }).max(top + 10.0));
        let y = Ruler::new(scale, self.y_range, (bottom, top), self.currency);
        let tick_width = widest(y.ticks.iter().map(|tick| &tick.1), SMALL_FONT).min(width * 0.4);
        let left = sharp(
            MARGIN + tick_width + 4.0 + if is_upright && y_width > 0.0 { TEXT_LINE + 3.0 } else { 0.0 },
        );
        let area = Area::new(left, top, (width - MARGIN - 4.0 - left).max(10.0), bottom - top);

        let mut title = |at, text: &str, room, anchor| {
            drawing.add(Shape::fitted(at, text, room, SMALL_FONT, anchor).fill(MUTED))
        };
        if is_upright {
            let middle = area.centre().1.max(y_width / 2.0);
            title((MARGIN + 4.0, middle), y_title, height, Anchor::Upright);
        } else if has_heading {
            title((MARGIN, 7.0), &format!("↑ {y_title}"), width - 2.0 * MARGIN, Anchor::Start);
        }
        if shares_heading && x_width > 0.0 {
            title((width - MARGIN, 7.0), &format!("{x_title} →"), width, Anchor::End);
        } else if has_footing {
            let middle = area.centre().0;
            title((middle, height - TEXT_LINE / 2.0 - 1.0), x_title, 2.0 * (width - middle), Anchor::Middle);
        }
        for (value, text) in &y.ticks {
            let level = sharp(y.at(*value));
            drawing.add(Shape::line((left, level), (area.right(), level), LINE, 1.0));
            drawing.add(
                Shape::fitted((left - 6.0, level), text, tick_width, SMALL_FONT, Anchor::End).fill(MUTED),
            );
        }
        let outline = format!("M{} {}V{}H{}", Px(left), Px(top), Px(bottom), Px(area.right()));
        drawing.add(Shape::path(outline).stroke(LINE_STRONG, 1.0));
        Plane { area, y }
    }
}
