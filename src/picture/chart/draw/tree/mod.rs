//! A search tree. The page draws it part by part, so that each can be pointed at and moved; a file takes all.

mod camera;
mod geometry;
mod node;

pub use camera::{Camera, Viewport};
pub use geometry::{Geometry, HEADINGS};
pub use node::glyph;

use super::drawing::{Drawing, Entry, MARGIN, SWATCH_MIDDLE};
use super::palette::{self, ACCENT, LINE_STRONG, ON_SOFT, SURFACE};
use super::shape::{Anchor, Area, FONT, Shape, Xy, circle};
use crate::picture::Tag;
use crate::picture::chart::Paint;
use crate::picture::tree::{Decides, State, Tree};
use crate::picture::tree_layout::{Folds, Item, Layout, Placed};
use geometry::GAP;
use std::ops::Range;

const ROOT_X: f64 = 9.0;
/// A file needs this width for its title and legend.
const NARROWEST_FILE: f64 = 480.0;

pub struct TreeDrawing<'a> {
    pub layout: Layout<'a>,
    pub geometry: Geometry,
    /// The node of this step stands out.
    pub latest_step: Option<u64>,
}

impl<'a> TreeDrawing<'a> {
    /// For a box of this size, with the headings. Zooming out makes room to unfold more.
    pub fn fitting(
        tree: &'a Tree,
        folds: &Folds,
        size: (f64, f64),
        zoom: f64,
        step: u64,
    ) -> (Self, Viewport) {
        let size = Geometry::viewport(size);
        let (geometry, layout) = Geometry::fitting(tree, folds, size, zoom);
        let viewport = Viewport::new(size, geometry, &layout, tree.levels.len());
        (Self { layout, geometry, latest_step: Some(step) }, viewport)
    }

    /// The middle of an item's left edge.
    pub fn place(&self, placed: &Placed) -> (f64, f64) {
        self.geometry.at(placed.column, placed.row)
    }

    /// The edges into these columns, and the root. `top` is where the first row begins.
    pub fn edges(&self, columns: &Range<usize>, top: f64) -> Vec<Shape> {
        let y_of = |row| top + self.geometry.at(0, row).1;
        let root = (ROOT_X, y_of(self.layout.root_row));
        let edge = |placed: &Placed| {
            let to = (self.place(placed).0, y_of(placed.row));
            let from = placed.parent.map_or(root, |parent| (to.0 - GAP, y_of(self.layout.items[parent].row)));
            let middle = from.0.midpoint(to.0);
            let curve = Shape::path(format!(
                "M{}C{} {} {}",
                Xy(from),
                Xy((middle, from.1)),
                Xy((middle, to.1)),
                Xy(to)
            ));
            match placed.item.node() {
                Some(node) if node.on_path => curve.stroke(ACCENT, 3.0),
                Some(node) if node.state != State::Outside => curve.stroke(LINE_STRONG, 1.2),
                _ => curve.stroke(LINE_STRONG, 1.2).dashes("2 3"),
            }
        };
        let edges = self.layout.items.iter().filter(|placed| columns.contains(&placed.column)).map(edge);
        edges.chain([Shape::stamp(root, &circle(4.0)).fill(ACCENT)]).collect()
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

    /// A task's name over its column. It moves with the camera, but keeps its height.
    pub fn heading(&self, task: &Tag, column: usize, camera: Camera) -> [Shape; 2] {
        let x = camera.x + self.geometry.at(column, 0.0).0 * camera.zoom;
        let area = Area::new(x, 2.0, self.geometry.node_width() * camera.zoom, 21.0);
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

/// The whole tree, standing still.
pub(super) fn draw(drawing: &mut Drawing, tree: &Tree) {
    let (geometry, layout) = Geometry::unbounded(tree);
    let whole = TreeDrawing { layout, geometry, latest_step: None };
    let columns = 0..whole.layout.columns();
    drawing.width = (geometry.at(columns.end, 0.0).0 - GAP + MARGIN).max(NARROWEST_FILE);
    drawing.height = HEADINGS + whole.layout.rows() * geometry.row + 4.0;
    let still = Camera { x: 0.0, y: 0.0, zoom: 1.0 };
    for (column, task) in columns.clone().zip(&tree.levels) {
        drawing.shapes.extend(whole.heading(task, column, still));
    }
    drawing.shapes.extend(whole.edges(&columns, HEADINGS));
    for placed in &whole.layout.items {
        let (x, y) = whole.place(placed);
        let at = (x, y + HEADINGS);
        drawing.shapes.extend(whole.item(placed, at));
        if let Item::Node { is_open: Some(is_open @ false), .. } = placed.item {
            drawing.shapes.extend(whole.fold_sign(at, is_open));
        }
    }
}

pub fn legend(decides: Decides) -> Vec<Entry> {
    let (x, y) = SWATCH_MIDDLE;
    let line = Shape::line((x - 5.4, y), (x + 5.4, y), ACCENT, 3.2).round_ends();
    let states = [State::Visited, State::Waiting, State::Outside, State::Pruned, State::Found];
    let entry = |state| Entry { shapes: vec![glyph((x, y), state)], words: decides.words(state) };
    [Entry { shapes: vec![line], words: say!("path") }].into_iter().chain(states.map(entry)).collect()
}
