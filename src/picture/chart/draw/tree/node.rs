//! How one node looks in each state. `at` is the middle of its left edge.

use super::geometry::{Geometry, LINE};
use crate::base::words::grouped;
use crate::picture::chart::draw::palette::{
    ACCENT, ACCENT_SOFT, BAD, BAD_SOFT, Colour, GOOD, GOOD_SOFT, GREEDY, INK, LDS, LINE_STRONG, MUTED,
    ON_ACCENT, RAISED, SURFACE,
};
use crate::picture::chart::draw::shape::{Anchor, Area, SMALL_FONT, Shape, circle};
use crate::picture::label;
use crate::picture::tree::{Node, State, Turn};

const CORNER: f64 = 6.0;
const BORDER_DASHES: &str = "3 3";
pub(super) const STAR: &str = "m0-5.5l1.6 3.6 3.9.4-2.9 2.6.8 3.9-3.4-2-3.4 2 .8-3.9-2.9-2.6 3.9-.4z";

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
        let colours = |glyph, ground, border| Self { glyph, ground, border, name: INK, numbers: INK };
        match state {
            State::Found => colours(GOOD, GOOD_SOFT, GOOD),
            State::Visited => colours(MUTED, RAISED, LINE_STRONG),
            State::Pruned => colours(BAD, BAD_SOFT, BAD),
            State::Waiting => colours(ACCENT, SURFACE, ACCENT),
            State::Outside => Self { name: MUTED, numbers: MUTED, ..colours(MUTED, SURFACE, LINE_STRONG) },
        }
    }

    fn of_node(node: &Node, is_latest: bool) -> Self {
        let mut colours = Self::of_state(node.state);
        if node.state == State::Visited && node.on_path {
            colours = Self { glyph: ACCENT, ground: ACCENT_SOFT, border: ACCENT, ..colours };
        }
        match node.turn {
            Turn::Greedy => colours = Self { glyph: GREEDY, border: GREEDY, ..colours },
            Turn::Discrepancy => colours.border = LDS,
            Turn::Plain => {}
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
    let top = y - height / 2.0;
    let line = |index: usize| top + 3.5 + (index as f64 + 0.5) * LINE;
    let weight = if node.on_path { 1.1 } else { 1.0 };
    let (sign, font) = geometry.first_line();
    let room = (width - sign - 1.0) / weight;
    let name = Shape::fitted((x + sign, line(0)), &node.choice.name, room, font, Anchor::Start);
    let name = if node.on_path { name.bold() } else { name.medium() };
    let mut shapes = vec![
        frame.class("box"),
        glyph_in(colours.glyph, (x + 0.55 * sign, line(0)), node.state),
        name.fill(colours.name).class("name"),
    ];
    let lines = geometry.lines(&node.numbers);
    let longest = lines.iter().map(|text| label::width(text, SMALL_FONT)).fold(0.0, f64::max);
    let start = x + ((width - longest) / 2.0 + 0.5).clamp(2.0, 7.0);
    for (index, text) in lines.into_iter().enumerate() {
        let numbers = Shape::fitted((start, line(index + 1)), text, width, SMALL_FONT, Anchor::Start);
        shapes.push(numbers.fill(colours.numbers).class("numbers"));
    }
    let note = |y: f64, text: &str| {
        Shape::fitted((x + 1.0, y), text, geometry.column - 2.0, SMALL_FONT, Anchor::Start)
            .stroke(SURFACE, 2.5)
    };
    if node.on_path && node.turn == Turn::Discrepancy {
        shapes.push(note(top - 9.5, &say!("discrepancy")).fill(GOOD).medium().class("discrepancy"));
    }
    if let Some((_, numbers)) = &node.pruned_by {
        for (index, text) in geometry.lines(&say!("by {numbers}", numbers)).into_iter().enumerate() {
            let below = top + height + 8.5 + index as f64 * LINE;
            shapes.push(note(below, text).fill(BAD).class("pruned-by"));
        }
    }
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
    let room = geometry.node_width() - 6.0;
    let words = if label::width(&words, SMALL_FONT) <= room { words } else { format!("+ {count}") };
    let area = Area::new(x, y - 12.0, geometry.node_width(), 24.0);
    vec![
        Shape::rect(area, CORNER).fill(SURFACE).stroke(LINE_STRONG, 1.0).dashes(BORDER_DASHES).class("box"),
        Shape::text(area.centre(), &words, SMALL_FONT, Anchor::Middle).fill(MUTED).class("name"),
    ]
}

/// Stands for siblings that the tree does not hold.
pub(super) fn unlisted((x, y): (f64, f64), geometry: Geometry, count: usize) -> Shape {
    let words = say!("{count} not listed", count = grouped(count));
    Shape::fitted((x + 4.0, y), &words, geometry.node_width(), SMALL_FONT, Anchor::Start).fill(MUTED)
}

/// A plus or a minus on the node's right edge.
pub(super) fn fold_sign((x, y): (f64, f64), geometry: Geometry, is_open: bool) -> [Shape; 2] {
    let centre = (x + geometry.node_width() + 3.0, y);
    [
        Shape::stamp(centre, &circle(6.5)).fill(SURFACE).stroke(LINE_STRONG, 1.0),
        Shape::stamp(centre, if is_open { "m-3 0h6" } else { "m-3 0h6m-3-3v6" }).stroke(INK, 1.3),
    ]
}
