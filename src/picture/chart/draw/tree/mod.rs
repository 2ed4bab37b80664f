//! A search tree. The page draws it part by part, so that each can be pointed at and moved; a file takes all.

mod camera;
mod geometry;
mod node;
mod whole;

pub use camera::{Camera, Viewport};
pub use geometry::{Geometry, HEADINGS};
pub use node::glyph;
pub use whole::WholeDrawing;

use super::drawing::{Drawing, Entry, SWATCH_MIDDLE};
use super::palette::{self, ACCENT, GREEDY, LDS, LINE_STRONG, ON_SOFT, SURFACE};
use super::shape::{Anchor, Area, FONT, SMALL_FONT, Shape, Xy, circle};
use crate::picture::Tag;
use crate::picture::chart::Paint;
use crate::picture::tree::{Decides, State, Tree, Turn};
use crate::picture::tree_layout::{Folds, Item, Layout, Placed};

const ROOT_X: f64 = 6.0;
/// A file needs this width for its title and legend.
const NARROWEST_FILE: f64 = 480.0;
const MOST_ROWS_IN_A_FILE: f64 = 24.0;

pub struct TreeDrawing<'a> {
    pub layout: Layout<'a>,
    pub geometry: Geometry,
    /// The rows that the layout was to fill.
    pub rows: f64,
    /// The node of this step stands out.
    pub latest_step: Option<u64>,
}

impl<'a> TreeDrawing<'a> {
    /// For a box of this size, with the headings. Zooming out makes room to unfold more.
    pub fn fitting(
        tree: &'a Tree,
        decides: Decides,
        folds: &Folds,
        size: (f64, f64),
        zoom: f64,
        step: u64,
    ) -> (Self, Viewport) {
        let (width, height) = (size.0.max(100.0), size.1.max(HEADINGS + 40.0));
        let geometry = Geometry::fitting(tree, decides, (width, height));
        let room = (width / geometry.scale, height / geometry.scale - HEADINGS);
        let rows = geometry.rows_in(room.1 / zoom.min(1.0));
        let layout = Layout::fitting(tree, folds, rows);
        let geometry = geometry.spread(layout.rows(), room.1);
        let viewport = Viewport::new(room, geometry, &layout, tree.levels.len());
        (Self { layout, geometry, rows, latest_step: Some(step) }, viewport)
    }

    /// The middle of an item's left edge.
    pub fn place(&self, placed: &Placed) -> (f64, f64) {
        self.geometry.at(placed.column, placed.row)
    }

    /// `top` is where the first row begins.
    pub fn root(&self, top: f64) -> Shape {
        Shape::stamp((ROOT_X, top + self.geometry.at(0, self.layout.root_row).1), &circle(4.0)).fill(ACCENT)
    }

    /// The edge into an item, and its mark if it is a discrepancy.
    pub fn edge(&self, placed: &Placed, top: f64) -> Vec<Shape> {
        let y_of = |row| top + self.geometry.at(0, row).1;
        let to = (self.place(placed).0, y_of(placed.row));
        let from = match placed.parent {
            Some(parent) => (to.0 - self.geometry.gap, y_of(self.layout.items[parent].row)),
            None => (ROOT_X, y_of(self.layout.root_row)),
        };
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let curve = Shape::path(format!(
            "M{}C{} {} {}",
            Xy(from),
            Xy((middle.0, from.1)),
            Xy((middle.0, to.1)),
            Xy(to)
        ));
        let Some(node) = placed.item.node().filter(|node| node.state != State::Outside) else {
            return vec![curve.stroke(LINE_STRONG, 1.2).dashes("2 3")];
        };
        let width = if node.on_path { 3.5 } else { 2.0 };
        match node.turn {
            Turn::Discrepancy => vec![curve.stroke(LDS, width), whole::discrepancy(middle)],
            Turn::Greedy => vec![curve.stroke(GREEDY, width)],
            Turn::Plain if node.on_path => vec![curve.stroke(ACCENT, width)],
            Turn::Plain => vec![curve.stroke(LINE_STRONG, 1.2)],
        }
    }

    /// If the item is the first of a beam, the band behind that beam and its width. `at` is as for `item`.
    pub fn beam(&self, placed: &Placed, (x, y): (f64, f64)) -> Vec<Shape> {
        let Some(width) = placed.beam else { return Vec::new() };
        let is_inside = |other: &&Placed| other.parent == placed.parent && other.beam.is_some();
        let mut inside = self.layout.items.iter().filter(is_inside);
        if inside.next().is_none_or(|first| first.key != placed.key) {
            return Vec::new();
        }
        let last = inside.next_back().unwrap_or(placed);
        let half = self.geometry.node_height() / 2.0;
        let note = last.item.node().and_then(|node| node.pruned_by.as_ref());
        let note =
            note.map_or(0.0, |(_, numbers)| geometry::LINE * self.geometry.lines(numbers).len() as f64);
        let (top, bottom) =
            (y - half - 18.0, y + (last.row - placed.row) * self.geometry.row + half + note + 3.5);
        let band = Area::new(x - 4.0, top, self.geometry.node_width() + 8.0, bottom - top);
        let words = say!("width {width}", width);
        vec![
            Shape::rect(band, 8.0).fill(ACCENT).faded(0.12).class("beam"),
            Shape::text((x + 2.0, top + 9.0), &words, SMALL_FONT, Anchor::Start).fill(ACCENT).medium(),
        ]
    }

    pub fn is_latest(&self, placed: &Placed) -> bool {
        placed.item.node().is_some_and(|node| node.step.is_some() && node.step == self.latest_step)
    }

    /// An item, with the middle of its left edge at `at`.
    pub fn item(&self, placed: &Placed, at: (f64, f64)) -> Vec<Shape> {
        match placed.item {
            Item::Node { node, .. } => node::node(at, self.geometry, node, self.is_latest(placed)),
            Item::Bundle(nodes) => node::bundle(at, self.geometry, nodes),
            Item::Unlisted(count) => vec![node::unlisted(at, self.geometry, count)],
        }
    }

    /// What shows that the node at `at` can be folded or unfolded.
    pub fn fold_sign(&self, at: (f64, f64), is_open: bool) -> [Shape; 2] {
        node::fold_sign(at, self.geometry, is_open)
    }

    /// A task's name over the column that begins at `x`. It narrows with the zoom, but keeps its height.
    pub fn heading(&self, task: &Tag, x: f64, zoom: f64) -> [Shape; 2] {
        let area = Area::new(x, 2.0, self.geometry.node_width() * zoom, 21.0);
        [
            Shape::rect(area, 4.0)
                .fill(palette::soft(Paint::Task(task.row)))
                .stroke(SURFACE, 1.0)
                .class("box"),
            Shape::fitted(area.centre(), &task.name, area.width - 6.0, FONT, Anchor::Middle)
                .fill(ON_SOFT)
                .medium(),
        ]
    }
}

/// For a file, which is as large as it takes to give every node its name and numbers.
pub(super) fn draw(drawing: &mut Drawing, tree: &Tree, decides: Decides) {
    if let Some(whole) = &tree.whole {
        drawing.shapes = WholeDrawing::new(tree, whole, (drawing.width, drawing.height)).shapes;
        return;
    }
    let (folds, rows) = tree.on_screen.clone().unwrap_or((Folds::default(), MOST_ROWS_IN_A_FILE));
    let layout = Layout::fitting(tree, &folds, rows);
    let geometry = Geometry::least(tree, decides, false);
    drawing.width = (geometry.width_of(layout.columns()) + geometry.gap).max(NARROWEST_FILE);
    drawing.height = HEADINGS + layout.rows() * geometry.row + 4.0;
    let latest_step = tree.along(|node| node.on_path).last().and_then(|node| node.step);
    let still = TreeDrawing { layout, geometry, rows, latest_step };
    for (column, task) in (0..still.layout.columns()).zip(&tree.levels) {
        drawing.shapes.extend(still.heading(task, geometry.at(column, 0.0).0, 1.0));
    }
    let items = &still.layout.items;
    let at = |placed| (still.place(placed).0, still.place(placed).1 + HEADINGS);
    drawing.shapes.extend(items.iter().flat_map(|placed| still.beam(placed, at(placed))));
    drawing.shapes.extend(items.iter().flat_map(|placed| still.edge(placed, HEADINGS)));
    drawing.add(still.root(HEADINGS));
    for placed in items {
        drawing.shapes.extend(still.item(placed, at(placed)));
        if let Item::Node { is_open: Some(is_open @ false), .. } = placed.item {
            drawing.shapes.extend(still.fold_sign(at(placed), is_open));
        }
    }
}

pub fn legend(tree: &Tree, decides: Decides) -> Vec<Entry> {
    let (x, y) = SWATCH_MIDDLE;
    let line = |colour, words| Entry {
        shapes: vec![Shape::line((x - 5.4, y), (x + 5.4, y), colour, 3.2).round_ends()],
        words,
    };
    let state = |state| Entry { shapes: vec![glyph((x, y), state)], words: decides.words(state) };
    let has_turns = tree.nodes().iter().any(|(_, node)| node.turn != Turn::Plain);
    let discrepancy = Entry { shapes: vec![whole::discrepancy((x, y))], words: say!("discrepancy") };
    if tree.whole.is_some() {
        return whole::legend().into_iter().chain(has_turns.then_some(discrepancy)).collect();
    }
    let mut entries = Vec::new();
    if has_turns {
        let untried = Entry { words: say!("not tried"), ..state(State::Outside) };
        let greedy = line(GREEDY, say!("Greedy's path"));
        entries.extend([greedy, discrepancy, state(State::Waiting), untried, state(State::Found)]);
    } else {
        entries.push(line(ACCENT, say!("path")));
        entries
            .extend([State::Visited, State::Waiting, State::Outside, State::Pruned, State::Found].map(state));
    }
    entries
}
