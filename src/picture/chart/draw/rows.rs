//! The frame that timelines and stacked bars share: rows, with names on the left and totals on the right.

use super::drawing::{Drawing, Layer, MARGIN, Room, Spot, Words};
use super::palette::{LINE, MUTED};
use super::shape::{Anchor, Area, FONT, SMALL_FONT, Shape, sharp, widest};
use crate::picture::Tag;

/// Rows shrink to this to be all in sight. If they must scroll anyway, they get more.
const TIGHTEST: f64 = 15.0;
const SCROLLING: f64 = 18.0;

pub(super) struct Rows {
    /// Where the bars' part of a row begins.
    pub left: f64,
    /// Of a plain row.
    pub height: f64,
    pub font: f64,
    /// Where the names begin.
    names_left: f64,
    /// Of each row, and then the bottom of the last.
    tops: Vec<f64>,
    foot: f64,
}

impl Rows {
    /// Also sets the drawing's height. `above` is kept free, and no row is taller than `tallest`.
    pub(super) fn new(
        drawing: &mut Drawing,
        room: Room,
        names: &[&String],
        above: f64,
        tallest: f64,
    ) -> Self {
        Self::uneven(drawing, room, names, &vec![1; names.len()], (above, 0.0), tallest)
    }

    /// Each row is as high as its weight in plain rows, and has a `foot` below that.
    pub(super) fn uneven(
        drawing: &mut Drawing,
        room: Room,
        names: &[&String],
        weights: &[u32],
        (above, foot): (f64, f64),
        tallest: f64,
    ) -> Self {
        let count = f64::from(weights.iter().sum::<u32>());
        let feet = foot * names.len() as f64;
        let share = ((room.height - above - feet) / count).floor();
        let height = if share >= TIGHTEST { share.min(tallest) } else { SCROLLING };
        let font = if height < SCROLLING { SMALL_FONT } else { FONT };
        let needed = above + feet + count * height;
        drawing.height = if room.is_fixed { room.height.max(needed) } else { needed + 2.0 };
        let name_width = widest(names.iter().copied(), font).min((room.width * 0.28).max(48.0));
        let top = above + ((drawing.height - needed) / 2.0).floor();
        let mut tops = vec![top];
        for (row, &weight) in weights.iter().enumerate() {
            tops.push(tops[row] + f64::from(weight) * height + foot);
        }
        Self { left: (MARGIN + name_width + 8.0).round(), height, font, names_left: MARGIN, tops, foot }
    }

    /// Puts a column of headings before the names, each with the row that it stands in.
    pub(super) fn head(&mut self, drawing: &mut Drawing, headings: &[(usize, &String)]) {
        // Bold text is wider.
        let room = widest(headings.iter().map(|heading| heading.1), self.font).min(drawing.width * 0.16);
        for &(row, heading) in headings {
            drawing.add(
                Shape::fitted((MARGIN, self.middle(row)), heading, room, self.font, Anchor::Start).bold(),
            );
        }
        let indent = if headings.is_empty() { 0.0 } else { (1.08 * room + 6.0).round() };
        self.names_left += indent;
        self.left += indent;
    }

    pub(super) fn y(&self, row: usize) -> f64 {
        self.tops[row]
    }

    /// Without its foot.
    pub(super) fn height_of(&self, row: usize) -> f64 {
        self.tops[row + 1] - self.tops[row] - self.foot
    }

    pub(super) fn middle(&self, row: usize) -> f64 {
        self.y(row) + self.height_of(row) / 2.0
    }

    /// The width to keep free for these totals, with the margin.
    pub(super) fn totals_width<'a>(&self, totals: impl Iterator<Item = &'a String>, most: f64) -> f64 {
        let width = widest(totals, self.font).min(most);
        MARGIN + if width > 0.0 { width + 8.0 } else { 2.0 }
    }

    /// `words` are what pointing at the row says.
    pub(super) fn name(
        &self,
        drawing: &mut Drawing,
        row: usize,
        name: &str,
        machine: Option<&Tag>,
        words: Words,
    ) {
        let room = self.left - self.names_left - 7.0;
        drawing.add(Shape::fitted((self.names_left, self.middle(row)), name, room, self.font, Anchor::Start));
        drawing.spots.push(Spot {
            area: Area::new(0.0, self.y(row), drawing.width, self.height_of(row) + self.foot),
            layer: Layer::Ground,
            words,
            task: None,
            machine: machine.cloned(),
        });
    }

    /// `span` is what `totals_width` kept free.
    pub(super) fn total(&self, drawing: &mut Drawing, row: usize, total: &str, span: (f64, f64)) {
        let at = (span.1 - MARGIN, self.middle(row));
        let room = span.1 - span.0 - MARGIN - 6.0;
        drawing.add(Shape::fitted(at, total, room, self.font, Anchor::End).fill(MUTED));
    }

    pub(super) fn divide_above(&self, drawing: &mut Drawing, row: usize) {
        let y = sharp(self.y(row) - 0.5);
        drawing.add(Shape::line((MARGIN, y), (drawing.width - MARGIN, y), LINE, 1.0));
    }
}
