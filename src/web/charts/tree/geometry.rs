//! The tree's sizes in pixels, and the camera that looks at it.

use crate::picture::label;
use crate::picture::tree::Tree;
use crate::picture::tree_layout::{Folds, Item, Layout, Placed};
use crate::web::charts::FONT;

pub const HEADINGS: f64 = 28.0;
/// The room for edges between two columns, and before the first.
pub const GAP: f64 = 24.0;
pub const SMALL_FONT: f64 = 11.0;
const ROOMY_ROW: f64 = 46.0;
const TIGHT_ROW: f64 = 25.0;
const ZOOMS: (f64, f64) = (0.05, 3.0);

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    /// The viewport, below the headings.
    pub width: f64,
    pub height: f64,
    pub column: f64,
    pub row: f64,
    /// Whether nodes have room for their numbers too.
    pub is_roomy: bool,
    content: (f64, f64),
    /// The column and row of the node that the camera follows.
    focus: (f64, f64),
    /// Whether there are nodes to the right of it.
    has_more: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
}

impl Geometry {
    /// Zooming out makes room to unfold more.
    pub fn new<'a>(
        tree: &'a Tree,
        folds: &Folds,
        (width, height): (f64, f64),
        zoom: f64,
    ) -> (Self, Layout<'a>) {
        let (width, height) = (width.max(100.0), (height - HEADINGS).max(ROOMY_ROW));
        let layout = Layout::fitting(tree, folds, (height / zoom.min(1.0) / TIGHT_ROW).floor());

        // Whole columns fill the width, so that following the search never cuts a node in half.
        let name_width = |placed: &Placed| {
            if let Item::Node { node, .. } = placed.item {
                label::width(&node.choice.name, FONT)
            } else {
                0.0
            }
        };
        let longest = layout.items.iter().map(name_width).fold(0.0, f64::max);
        let narrowest = (longest + 34.0).clamp(100.0, 150.0) + GAP;
        let columns = ((width - GAP / 2.0) / narrowest).floor().clamp(1.0, tree.levels.len().max(1) as f64);
        let column = ((width - GAP / 2.0) / columns).min(260.0);

        let is_crowded = |placed: &Placed| match placed.item {
            Item::Node { node, is_open } => {
                is_open == Some(false) || label::width(&node.numbers, SMALL_FONT) > column - GAP
            }
            _ => false,
        };
        let is_roomy = layout.rows() * ROOMY_ROW <= height && !layout.items.iter().any(is_crowded);
        let tight_rows = (height / TIGHT_ROW).floor().min(layout.rows().max(9.0));
        let row = if is_roomy { (height / layout.rows()).min(84.0) } else { height / tight_rows };

        let is_on_path = |placed: &&Placed| matches!(placed.item, Item::Node { node, .. } if node.on_path);
        let deepest = layout.items.iter().rfind(is_on_path);
        let focus = deepest.map_or((0.0, layout.root_row), |placed| (placed.column as f64, placed.row));
        let content = (tree.levels.len() as f64 * column + GAP / 2.0, layout.rows() * row);
        (
            Self {
                width,
                height,
                column,
                row,
                is_roomy,
                content,
                focus,
                has_more: layout.columns() as f64 > focus.0 + 1.0,
            },
            layout,
        )
    }

    pub fn node_width(&self) -> f64 {
        self.column - GAP
    }

    pub fn node_height(&self) -> f64 {
        if self.is_roomy { 38.0 } else { 20.0 }
    }

    /// The middle of a node's left edge.
    pub fn at(&self, column: usize, row: f64) -> (f64, f64) {
        (GAP + column as f64 * self.column, (row + 0.5) * self.row)
    }

    /// Keeps the current node and its children in sight, moving by whole columns and rows.
    pub fn following(&self, zoom: f64) -> Camera {
        let (columns, rows) = (
            ((self.width - GAP / 2.0) / zoom / self.column + 0.01).floor(),
            (self.height / zoom / self.row + 0.01).floor(),
        );
        let (all_columns, all_rows) =
            (((self.content.0 - GAP / 2.0) / self.column).round(), self.content.1 / self.row);
        let first_column = (self.focus.0 + columns.min(if self.has_more { 2.0 } else { 1.0 }) - columns)
            .min(all_columns - columns)
            .max(0.0);
        let spare_rows = self.height / zoom / self.row - all_rows;
        let first_row = if spare_rows > -0.01 {
            -spare_rows / 2.0
        } else {
            (self.focus.1 - (rows / 2.0).floor()).min(all_rows.ceil() - rows).max(0.0)
        };
        Camera { x: -first_column * self.column * zoom, y: -first_row * self.row * zoom, zoom }
    }

    /// The columns that are wholly in sight.
    pub fn columns_in_sight(&self, camera: Camera) -> std::ops::Range<usize> {
        let column_at = |x: f64| (x - camera.x) / camera.zoom / self.column;
        let all = (self.content.0 / self.column) as usize;
        (column_at(0.0) - 0.1).ceil() as usize..all.min((column_at(self.width) + 0.01) as usize)
    }

    pub fn whole(&self) -> Camera {
        let zoom = (self.width / self.content.0).min(self.height / self.content.1).clamp(ZOOMS.0, 1.0);
        Camera {
            x: (self.width - self.content.0 * zoom) / 2.0,
            y: (self.height - self.content.1 * zoom) / 2.0,
            zoom,
        }
    }

    /// Holds the camera where some of the tree is still in sight.
    pub fn confine(&self, camera: Camera) -> Camera {
        let margin = 120.0;
        Camera {
            x: camera.x.max(margin - self.content.0 * camera.zoom).min(self.width - margin),
            y: camera.y.max(margin - self.content.1 * camera.zoom).min(self.height - margin),
            ..camera
        }
    }
}

impl Camera {
    /// Zooms, keeping the point (x, y) of the viewport where it is.
    pub fn zoomed(self, factor: f64, (x, y): (f64, f64)) -> Self {
        let zoom = (self.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
        Self { x: x - (x - self.x) * zoom / self.zoom, y: y - (y - self.y) * zoom / self.zoom, zoom }
    }
}
