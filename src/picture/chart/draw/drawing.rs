//! What drawing a chart gives: shapes, the spots that can be pointed at, and a legend's entries.

use super::palette;
use super::shape::{Area, Shape};
use crate::picture::Tag;
use crate::picture::chart::Look;

/// The width and height of an entry's shapes.
pub const SWATCH: (f64, f64) = (18.0, 14.0);
pub const SWATCH_MIDDLE: (f64, f64) = (9.0, 7.0);
/// The margin at each side, which lines up with a panel's title.
pub const MARGIN: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub width: f64,
    /// A drawing that needs more takes more.
    pub height: f64,
    /// Whether a drawing that needs less height should fill it all the same.
    pub is_fixed: bool,
    /// Replaces a timeline's own window.
    pub window: Option<(f64, f64)>,
}

#[derive(Debug, Default)]
pub struct Drawing {
    pub shapes: Vec<Shape>,
    pub width: f64,
    pub height: f64,
    /// Lies below the shapes, and stays in sight while they scroll.
    pub axis: Vec<Shape>,
    pub axis_height: f64,
    /// Where a timeline's window begins and ends, in pixels.
    pub time_span: (f64, f64),
    /// The first shape that is current, to be kept in sight.
    pub current: Option<Area>,
    /// In reading order.
    pub spots: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub area: Area,
    pub layer: Layer,
    pub words: Words,
    pub task: Option<Tag>,
    pub machine: Option<Tag>,
}

/// Of two spots under the pointer, the one in the earlier layer wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Mark,
    Shape,
    /// A whole lane or tile.
    Ground,
    /// A line through one x of a plot. It is pointed at from any distance.
    Column,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Words {
    /// A heading and a sentence.
    Given(String, String),
    /// The values at this x, which are many, and so are written only when asked for.
    At(f64),
}

pub struct Entry {
    pub shapes: Vec<Shape>,
    pub words: String,
}

impl Drawing {
    /// The index of the spot that a pointer here means. The one drawn last wins a tie.
    pub fn spot_at(&self, x: f64, y: f64) -> Option<usize> {
        let rank = |(index, spot): (usize, &Spot)| {
            let reach = match spot.layer {
                Layer::Mark | Layer::Shape => 2.0,
                Layer::Ground => 0.0,
                Layer::Column => f64::INFINITY,
            };
            let distance = spot.area.distance(x, y);
            (distance <= reach).then_some((spot.layer, distance, index))
        };
        let near = self.spots.iter().enumerate().rev().filter_map(rank);
        near.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, index)| index)
    }

    pub(super) fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    /// Rings the area if its look is current.
    pub(super) fn ring(&mut self, area: Area, look: &Look) {
        if look.is_current {
            self.add(Shape::rect(area.inset(-0.6), 4.0).stroke(palette::INK, 1.8));
            self.current = self.current.or(Some(area));
        }
    }

    /// `values` stands in for a look that gives no detail.
    pub(super) fn spot(
        &mut self,
        area: Area,
        layer: Layer,
        look: &Look,
        machine: Option<&Tag>,
        values: &dyn Fn() -> String,
    ) {
        let words = if look.detail.is_empty() {
            Words::Given(look.name().into(), values())
        } else {
            Words::Given(String::new(), look.detail.clone())
        };
        self.spots.push(Spot { area, layer, words, task: look.task.clone(), machine: machine.cloned() });
    }
}
