//! A search tree, whole and still, for files. The page has its own, which folds and pans.

use super::palette::{self, ACCENT, BAD, Colour, GOOD, INK, LINE_STRONG, MUTED, ON_SOFT, SURFACE};
use super::shape::{Anchor, Area, FONT, Shape, Xy};
use super::{Drawing, MARGIN};
use crate::base::words::grouped;
use crate::picture::chart::Paint;
use crate::picture::label;
use crate::picture::tree::{Node, State, Tree};
use crate::picture::tree_layout::{Folds, Item, Layout, Placed};

pub const STATES: [State; 5] = [State::Visited, State::Waiting, State::Outside, State::Pruned, State::Found];
const MOST_ROWS: f64 = 24.0;
const ROW: f64 = 42.0;
const GAP: f64 = 24.0;
const HEADINGS: f64 = 28.0;
const NUMBERS_FONT: f64 = 11.0;

fn colour(state: State) -> Colour {
    match state {
        State::Found => GOOD,
        State::Pruned => BAD,
        State::Waiting => ACCENT,
        State::Visited | State::Outside => MUTED,
    }
}

pub fn glyph(at: (f64, f64), state: State) -> Shape {
    let (ring, colour) = ("m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", colour(state));
    match state {
        State::Found => {
            Shape::stamp(at, "m0-5.5l1.6 3.6 3.9.4-2.9 2.6.8 3.9-3.4-2-3.4 2 .8-3.9-2.9-2.6 3.9-.4z")
                .fill(colour)
        }
        State::Pruned => Shape::stamp(at, "m-3.5-3.5l7 7m0-7l-7 7").stroke(colour, 1.5),
        State::Visited => Shape::stamp(at, ring).fill(colour).stroke(colour, 1.5),
        State::Waiting => Shape::stamp(at, ring).stroke(colour, 1.5),
        State::Outside => Shape::stamp(at, "m-3 0h6").stroke(colour, 1.5),
    }
}

pub fn draw(drawing: &mut Drawing, tree: &Tree) {
    let layout = Layout::fitting(tree, &Folds::default(), MOST_ROWS);
    let needs = |placed: &Placed| match placed.item {
        Item::Node { node, .. } => (label::width(&node.choice.name, FONT) + 28.0)
            .max(label::width(&node.numbers, NUMBERS_FONT) + 12.0),
        _ => 0.0,
    };
    let width = layout.items.iter().map(needs).fold(110.0, f64::max).min(240.0);
    let at = |column: usize, row: f64| {
        (MARGIN + GAP + column as f64 * (width + GAP), HEADINGS + (row + 0.5) * ROW)
    };
    drawing.width = (at(layout.columns(), 0.0).0 - GAP + MARGIN).max(480.0);
    drawing.height = HEADINGS + layout.rows() * ROW + 4.0;
    for (column, task) in tree.levels.iter().enumerate().take(layout.columns()) {
        let area = Area::new(at(column, 0.0).0, 2.0, width, 21.0);
        drawing.add(Shape::rect(area, 4.0).fill(palette::soft(Paint::Task(task.row))));
        drawing
            .add(Shape::fitted(area.centre(), &task.name, width - 6.0, FONT, Anchor::Middle).fill(ON_SOFT));
    }
    let root = (MARGIN + 4.0, at(0, layout.root_row).1);
    for placed in &layout.items {
        let (x, y) = at(placed.column, placed.row);
        let from = placed.parent.map_or(root, |parent| (x - GAP, at(0, layout.items[parent].row).1));
        let middle = (from.0 + x) / 2.0;
        let edge =
            Shape::path(format!("M{}C{} {} {}", Xy(from), Xy((middle, from.1)), Xy((middle, y)), Xy((x, y))));
        let rest = |count: usize, words: &str| {
            Shape::fitted((x + 6.0, y), &format!("{} {words}", grouped(count)), width, FONT, Anchor::Start)
                .fill(MUTED)
        };
        match placed.item {
            Item::Node { node, is_open } => {
                drawing.add(if node.on_path {
                    edge.stroke(ACCENT, 3.0)
                } else {
                    edge.stroke(LINE_STRONG, 1.2)
                });
                draw_node(drawing, Area::new(x, y - 18.0, width, 36.0), node);
                if is_open == Some(false) {
                    drawing
                        .add(Shape::text((x + width + 2.0, y), "…", NUMBERS_FONT, Anchor::Start).fill(MUTED));
                }
            }
            Item::Bundle(nodes) => {
                drawing.shapes.extend([edge.stroke(LINE_STRONG, 1.2).dashed(), rest(nodes.len(), "more")])
            }
            Item::Unlisted(count) => {
                drawing.shapes.extend([edge.stroke(LINE_STRONG, 1.2).dashed(), rest(count, "not listed")])
            }
        }
    }
    drawing.add(Shape::stamp(root, "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0").fill(ACCENT));
}

fn draw_node(drawing: &mut Drawing, area: Area, node: &Node) {
    let tint = if node.on_path && node.state == State::Visited { ACCENT } else { colour(node.state) };
    let edge = if node.is_picked {
        INK
    } else if tint == MUTED {
        LINE_STRONG
    } else {
        tint
    };
    let frame = Shape::rect(area, 6.0).stroke(edge, if node.on_path || node.is_picked { 1.8 } else { 1.0 });
    drawing.add(match node.state {
        State::Outside => frame.fill(SURFACE).dashed(),
        State::Waiting => frame.fill(SURFACE),
        _ => frame.fill(tint).faded(0.09),
    });
    drawing.add(glyph((area.x + 12.0, area.y + 11.0), node.state));
    drawing.add(Shape::fitted(
        (area.x + 22.0, area.y + 11.0),
        &node.choice.name,
        area.width - 26.0,
        FONT,
        Anchor::Start,
    ));
    let numbers = Shape::fitted(
        (area.x + 8.0, area.y + 27.0),
        &node.numbers,
        area.width - 10.0,
        NUMBERS_FONT,
        Anchor::Start,
    );
    drawing.add(numbers.fill(MUTED));
}
