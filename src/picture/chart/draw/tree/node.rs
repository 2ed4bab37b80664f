//! How one node looks in each state. `at` is the middle of its left edge.

use super::geometry::{Geometry, NUMBERS_FONT};
use crate::base::words::grouped;
use crate::picture::chart::draw::palette::{
    ACCENT, ACCENT_SOFT, BAD, BAD_SOFT, Colour, GOOD, GOOD_SOFT, INK, LINE_STRONG, MUTED, ON_ACCENT, RAISED,
    SURFACE,
};
use crate::picture::chart::draw::shape::{Anchor, Area, FONT, Shape, circle};
use crate::picture::label;
use crate::picture::tree::{Node, State};

const CORNER: f64 = 6.0;
const BORDER_DASHES: &str = "3 3";
const STAR: &str = "m0-5.5l1.6 3.6 3.9.4-2.9 2.6.8 3.9-3.4-2-3.4 2 .8-3.9-2.9-2.6 3.9-.4z";

#[derive(Clone, Copy)]
struct Colours {
    glyph: Colour,
    ground: Colour,
    border: Colour,
    name: Colour,
    numbers: Colour,
}

impl Colours {
    fn of_state(state: State) -> Self {
        let colours = |glyph, ground, border| Self { glyph, ground, border, name: INK, numbers: MUTED };
        match state {
            State::Found => colours(GOOD, GOOD_SOFT, GOOD),
            State::Visited => colours(MUTED, RAISED, LINE_STRONG),
            State::Pruned => colours(BAD, BAD_SOFT, BAD),
            State::Waiting => colours(ACCENT, SURFACE, ACCENT),
            State::Outside => Self { name: MUTED, ..colours(MUTED, SURFACE, LINE_STRONG) },
        }
    }

    fn of_node(node: &Node, is_latest: bool) -> Self {
        let mut colours = Self::of_state(node.state);
        if node.state == State::Visited && node.on_path {
            colours = Self { glyph: ACCENT, ground: ACCENT_SOFT, border: ACCENT, ..colours };
        }
        if node.state == State::Visited && is_latest {
            colours =
                Self { glyph: ON_ACCENT, ground: ACCENT, name: ON_ACCENT, numbers: ON_ACCENT, ..colours };
        }
        colours
    }
}

/// A sign that says in shape what a node's colour says, centred on `at`.
pub fn glyph(at: (f64, f64), state: State) -> Shape {
    glyph_in(Colours::of_state(state).glyph, at, state)
}

fn glyph_in(colour: Colour, at: (f64, f64), state: State) -> Shape {
    let drawn = |outline: &str| Shape::stamp(at, outline).stroke(colour, 1.5).round_ends();
    match state {
        State::Found => Shape::stamp(at, STAR).fill(colour).stroke(colour, 0.5),
        State::Visited => drawn(&circle(3.0)).fill(colour),
        State::Pruned => drawn("m-3.5-3.5l7 7m0-7l-7 7"),
        State::Waiting => drawn(&circle(3.0)),
        State::Outside => drawn("m-3 0h6"),
    }
}

pub(super) fn node((x, y): (f64, f64), geometry: Geometry, node: &Node, is_latest: bool) -> Vec<Shape> {
    let width = geometry.node_width();
    let height = geometry.node_height();
    let colours = Colours::of_node(node, is_latest);

    let frame = Shape::rect(Area::new(x, y - height / 2.0, width, height), CORNER).fill(colours.ground);
    let frame = match node.state {
        _ if node.is_picked => frame.stroke(INK, 2.0),
        State::Outside => frame.stroke(colours.border, 1.0).dashes(BORDER_DASHES),
        _ if is_latest => frame.stroke(colours.border, 2.5),
        _ if node.on_path => frame.stroke(colours.border, 1.5),
        _ => frame.stroke(colours.border, 1.0),
    };
    let name_y = if geometry.is_roomy { y - 7.5 } else { y };
    let name = Shape::fitted((x + 22.0, name_y), &node.choice.name, width - 28.0, FONT, Anchor::Start);
    let name = if node.on_path { name.bold() } else { name };

    let spare = width - label::width(&node.numbers, NUMBERS_FONT);
    let numbers = if geometry.is_roomy {
        let start = x + (spare / 2.0 + 2.0).min(8.0);
        Some(Shape::fitted((start, y + 9.0), &node.numbers, width, NUMBERS_FONT, Anchor::Start))
    } else {
        let fits = label::width(&node.choice.name, FONT) + 38.0 <= spare;
        fits.then(|| Shape::text((x + width - 10.0, y), &node.numbers, NUMBERS_FONT, Anchor::End))
    };
    let mut shapes = vec![
        frame.class("box"),
        glyph_in(colours.glyph, (x + 12.0, name_y), node.state),
        name.fill(colours.name).class("name"),
    ];
    shapes.extend(numbers.map(|numbers| numbers.fill(colours.numbers).class("numbers")));
    shapes
}

/// Siblings that are drawn as one.
pub(super) fn bundle((x, y): (f64, f64), geometry: Geometry, nodes: &[Node]) -> Vec<Shape> {
    let count = nodes.len();
    let is_uniform = nodes.iter().all(|node| node.state == nodes[0].state);
    let words = match nodes[0].state {
        State::Outside => say!("+ {count} outside", count),
        State::Waiting => say!("+ {count} waiting", count),
        State::Visited if is_uniform => say!("+ {count} visited", count),
        State::Pruned if is_uniform => say!("+ {count} pruned", count),
        _ => say!("+ {count} done", count),
    };
    let frame = Shape::rect(Area::new(x, y - 10.0, geometry.node_width(), 20.0), CORNER);
    vec![
        frame.fill(SURFACE).stroke(LINE_STRONG, 1.0).dashes(BORDER_DASHES).class("box"),
        Shape::text((x + 8.0, y), &words, FONT, Anchor::Start).fill(MUTED).class("name"),
    ]
}

/// Stands for siblings that the tree does not hold.
pub(super) fn unlisted((x, y): (f64, f64), geometry: Geometry, count: usize) -> Shape {
    let words = label::fit(&say!("{count} not listed", count = grouped(count)), geometry.node_width(), FONT);
    Shape::text((x + 8.0, y), &words, 12.0, Anchor::Start).fill(MUTED)
}

/// A plus or a minus on the node's right edge.
pub(super) fn fold_sign((x, y): (f64, f64), geometry: Geometry, is_open: bool) -> [Shape; 2] {
    let centre = (x + geometry.node_width(), y);
    [
        Shape::stamp(centre, &circle(7.0)).fill(SURFACE).stroke(LINE_STRONG, 1.0),
        Shape::stamp(centre, if is_open { "m-3 0h6" } else { "m-3 0h6m-3-3v6" }).stroke(INK, 1.3),
    ]
}
