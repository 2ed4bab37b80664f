//! Rectangles, paths and text, in pixels.

use super::palette::{Colour, INK};
use crate::picture::label;
use std::fmt;

pub const FONT: f64 = 12.5;
/// No text is smaller, so that Present, which enlarges the page by a third, has none under 16 px.
pub const SMALL_FONT: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Area {
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width: width.max(0.0), height: height.max(0.0) }
    }

    pub fn around((x, y): (f64, f64), radius: f64) -> Self {
        Self::new(x - radius, y - radius, 2.0 * radius, 2.0 * radius)
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Smaller by this much on every side.
    pub fn inset(self, by: f64) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2.0 * by, self.height - 2.0 * by)
    }

    /// 0 inside it.
    pub(crate) fn distance(self, x: f64, y: f64) -> f64 {
        (self.x - x).max(x - self.right()).max(0.0) + (self.y - y).max(y - self.bottom()).max(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// Centred, and reading upwards.
    Upright,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// With the radius of its corners.
    Rect(Area, f64),
    Path(String),
    /// Centred on the height of `at`.
    Text {
        at: (f64, f64),
        text: String,
        size: f64,
        anchor: Anchor,
        weight: Option<u16>,
    },
}

impl Form {
    /// Its element in SVG.
    pub fn tag(&self) -> &'static str {
        match self {
            Self::Rect(..) => "rect",
            Self::Path(_) => "path",
            Self::Text { .. } => "text",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub form: Form,
    pub fill: Option<Colour>,
    /// On text it is a halo, which lies behind the letters.
    pub stroke: Option<(Colour, f64)>,
    /// The lengths of a dash and a gap.
    pub dashes: Option<&'static str>,
    pub has_round_ends: bool,
    /// Of its fill, or of its stroke if it has no fill.
    pub opacity: f64,
    /// Lets the page's style sheets mark it under the pointer or the focus.
    pub class: Option<&'static str>,
    /// The heights that it lies between, where these are known.
    rows: (f64, f64),
}

impl Shape {
    fn new(form: Form) -> Self {
        let rows = match form {
            Form::Rect(area, _) => (area.y, area.bottom()),
            Form::Text { at, anchor, .. } if anchor != Anchor::Upright => (at.1, at.1),
            _ => (f64::MIN, f64::MAX),
        };
        Self {
            form,
            fill: None,
            stroke: None,
            dashes: None,
            has_round_ends: false,
            opacity: 1.0,
            class: None,
            rows,
        }
    }

    /// Text and stamps count as points, so leave a margin for them.
    pub fn lies_between(&self, top: f64, bottom: f64) -> bool {
        self.rows.0 <= bottom && self.rows.1 >= top
    }

    pub fn rect(area: Area, radius: f64) -> Self {
        Self::new(Form::Rect(area, radius.min(area.width / 3.0).min(area.height / 2.0)))
    }

    pub fn path(outline: String) -> Self {
        Self::new(Form::Path(outline))
    }

    /// `outline` begins with a relative move.
    pub(super) fn stamp(at: (f64, f64), outline: &str) -> Self {
        Self { rows: (at.1, at.1), ..Self::path(format!("M{}{outline}", Xy(at))) }
    }

    /// One path that has the outline at each of these places.
    pub(super) fn stamps(places: impl Iterator<Item = (f64, f64)>, outline: &str) -> Self {
        Self::path(places.map(|at| format!("M{}{outline}", Xy(at))).collect())
    }

    pub fn line(from: (f64, f64), to: (f64, f64), colour: Colour, width: f64) -> Self {
        let rows = (from.1.min(to.1), from.1.max(to.1));
        Self { rows, ..Self::path(format!("M{}L{}", Xy(from), Xy(to))) }.stroke(colour, width)
    }

    pub fn text(at: (f64, f64), text: &str, size: f64, anchor: Anchor) -> Self {
        Self::new(Form::Text { at, text: text.into(), size, anchor, weight: None }).fill(INK)
    }

    /// Text that is shortened to a width.
    pub(crate) fn fitted(at: (f64, f64), text: &str, room: f64, size: f64, anchor: Anchor) -> Self {
        Self::text(at, &label::fit(text, room, size), size, anchor)
    }

    pub fn fill(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }

    pub fn stroke(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub(crate) fn dashed(self) -> Self {
        self.dashes("4 3")
    }

    pub(super) fn dashes(self, lengths: &'static str) -> Self {
        Self { dashes: Some(lengths), ..self }
    }

    pub(super) fn round_ends(self) -> Self {
        Self { has_round_ends: true, ..self }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class: Some(class), ..self }
    }

    pub(super) fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub fn medium(self) -> Self {
        self.weighing(500)
    }

    pub fn bold(self) -> Self {
        self.weighing(600)
    }

    fn weighing(mut self, font_weight: u16) -> Self {
        if let Form::Text { weight, .. } = &mut self.form {
            *weight = Some(font_weight);
        }
        self
    }
}

/// An outline to stamp.
pub(super) fn circle(radius: f64) -> String {
    format!("m-{0} 0a{0} {0} 0 1 0 {1} 0a{0} {0} 0 1 0-{1} 0", Px(radius), Px(2.0 * Px::rounded(radius)))
}

pub(super) fn widest<'a>(texts: impl Iterator<Item = &'a String>, size: f64) -> f64 {
    texts.map(|text| label::width(text, size)).fold(0.0, f64::max)
}

/// Written to a tenth. Whole numbers are written much faster than floats, and a timeline has thousands.
pub struct Px(pub f64);

impl Px {
    fn rounded(value: f64) -> f64 {
        (value * 10.0).round() / 10.0
    }
}

impl fmt::Display for Px {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0 * 10.0).round() as i32;
        let sign = if tenths < 0 { "-" } else { "" };
        let size = tenths.unsigned_abs();
        match size % 10 {
            0 => write!(out, "{sign}{}", size / 10),
            tenth => write!(out, "{sign}{}.{tenth}", size / 10),
        }
    }
}

pub(super) struct Xy(pub (f64, f64));

impl fmt::Display for Xy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", Px(self.0.0), Px(self.0.1))
    }
}

/// The middle of a pixel, where a thin line is sharp.
pub(super) fn sharp(position: f64) -> f64 {
    position.floor() + 0.5
}
