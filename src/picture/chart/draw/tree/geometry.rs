//! The tree's sizes in pixels.

use crate::picture::chart::draw::shape::FONT;
use crate::picture::label;
use crate::picture::tree::Tree;
use crate::picture::tree_layout::{Folds, Item, Layout, Placed};

/// The height of the tasks' names above the columns.
pub const HEADINGS: f64 = 28.0;
/// The room for edges between two columns, and before the first.
pub(super) const GAP: f64 = 24.0;
pub(super) const NUMBERS_FONT: f64 = 11.0;
const ROOMY_ROW: f64 = 46.0;
const TIGHT_ROW: f64 = 25.0;
const WIDEST_COLUMN: f64 = 260.0;
const MOST_ROWS_IN_A_FILE: f64 = 24.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub(super) column: f64,
    pub(super) row: f64,
    /// Whether nodes have a second line, for their numbers.
    pub(super) is_roomy: bool,
}

impl Geometry {
    /// For a viewport of this size. Zooming out makes room to unfold more.
    pub(super) fn fitting<'a>(
        tree: &'a Tree,
        folds: &Folds,
        (width, height): (f64, f64),
        zoom: f64,
    ) -> (Self, Layout<'a>) {
        let layout = Layout::fitting(tree, folds, (height / zoom.min(1.0) / TIGHT_ROW).floor());

        // Whole columns fill the width, so that following the search never cuts a node in half.
        let longest = layout.nodes().map(|node| label::width(&node.choice.name, FONT)).fold(0.0, f64::max);
        let narrowest = (longest + 34.0).clamp(100.0, 150.0) + GAP;
        let columns = ((width - GAP / 2.0) / narrowest).floor().clamp(1.0, tree.levels.len().max(1) as f64);
        let column = ((width - GAP / 2.0) / columns).min(WIDEST_COLUMN);

        let is_crowded = |placed: &Placed| match placed.item {
            Item::Node { node, is_open } => {
                is_open == Some(false) || label::width(&node.numbers, NUMBERS_FONT) > column - GAP
            }
            _ => false,
        };
        let is_roomy = layout.rows() * ROOMY_ROW <= height && !layout.items.iter().any(is_crowded);
        let tight_rows = (height / TIGHT_ROW).floor().min(layout.rows().max(9.0));
        let row = if is_roomy { (height / layout.rows()).min(84.0) } else { height / tight_rows };
        (Self { column, row, is_roomy }, layout)
    }

    /// For a file, which is as large as it takes to give every node its name and numbers.
    pub(super) fn unbounded(tree: &Tree) -> (Self, Layout<'_>) {
        let layout = Layout::fitting(tree, &Folds::default(), MOST_ROWS_IN_A_FILE);
        let widths = layout.nodes().flat_map(|node| {
            [label::width(&node.choice.name, FONT) + 34.0, label::width(&node.numbers, NUMBERS_FONT) + 16.0]
        });
        let column = (widths.fold(110.0, f64::max) + GAP).min(WIDEST_COLUMN);
        (Self { column, row: ROOMY_ROW, is_roomy: true }, layout)
    }

    /// What is left of a box for the nodes.
    pub(super) fn viewport((width, height): (f64, f64)) -> (f64, f64) {
        (width.max(100.0), (height - HEADINGS).max(ROOMY_ROW))
    }

    pub(super) fn node_width(&self) -> f64 {
        self.column - GAP
    }

    pub(super) fn node_height(&self) -> f64 {
        if self.is_roomy { 38.0 } else { 20.0 }
    }

    /// The middle of a node's left edge.
    pub fn at(&self, column: usize, row: f64) -> (f64, f64) {
        (GAP + column as f64 * self.column, (row + 0.5) * self.row)
    }
}
