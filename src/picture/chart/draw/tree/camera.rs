//! Which part of a tree is in sight.

use super::geometry::Geometry;
use crate::picture::tree_layout::{Layout, Placed};
use std::ops::Range;

const LEAST_ZOOM: f64 = 0.05;
const MOST_ZOOM: f64 = 3.0;
/// The pixels of the tree that panning leaves in sight.
const KEPT_IN_SIGHT: f64 = 120.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub x: f64,
    pub y: f64,
    pub zoom: f64,
}

impl Camera {
    /// Zooms, keeping the point (x, y) of the viewport where it is.
    pub fn zoomed(self, factor: f64, (x, y): (f64, f64)) -> Self {
        let zoom = (self.zoom * factor).clamp(LEAST_ZOOM, MOST_ZOOM);
        Self { x: x - (x - self.x) * zoom / self.zoom, y: y - (y - self.y) * zoom / self.zoom, zoom }
    }
}

/// The room below the headings, and what a camera must know of the tree in it.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub width: f64,
    pub height: f64,
    geometry: Geometry,
    columns: usize,
    rows: f64,
    /// The column and row of the current node.
    focus: (f64, f64),
    focus_has_children: bool,
}

impl Viewport {
    pub(super) fn new(
        (width, height): (f64, f64),
        geometry: Geometry,
        layout: &Layout,
        columns: usize,
    ) -> Self {
        let deepest = layout.items.iter().rfind(|placed| placed.item.node().is_some_and(|node| node.on_path));
        let focus = deepest.map_or((0.0, layout.root_row), |placed| (placed.column as f64, placed.row));
        let focus_has_children = layout.columns() as f64 > focus.0 + 1.0;
        Self { width, height, geometry, columns, rows: layout.rows(), focus, focus_has_children }
    }

    fn tree_size(&self) -> (f64, f64) {
        (self.geometry.width_of(self.columns), self.rows * self.geometry.row)
    }

    /// Keeps the current node and its children in sight, moving by whole columns.
    pub fn following(&self, zoom: f64) -> Camera {
        let Geometry { column, row, .. } = self.geometry;
        let columns = self.geometry.columns_in(self.width / zoom).max(1) as f64;
        let rows = self.height / zoom / row;
        let wanted = columns.min(if self.focus_has_children { 2.0 } else { 1.0 });
        let first_column = (self.focus.0 + wanted - columns).min(self.columns as f64 - columns).max(0.0);
        let spare_rows = rows - self.rows;
        let first_row = if spare_rows > -0.01 {
            -spare_rows / 2.0
        } else {
            (self.focus.1 - ((rows - 1.0) / 2.0).floor() - 0.4).min(self.rows - rows).max(0.0)
        };
        Camera { x: -first_column * column * zoom, y: -first_row * row * zoom, zoom }
    }

    pub fn holds_all(&self, camera: Camera) -> bool {
        let (width, height) = self.tree_size();
        let holds =
            |from: f64, length: f64, room: f64| from > -0.5 && from + length * camera.zoom < room + 0.5;
        holds(camera.x, width, self.width) && holds(camera.y, height, self.height)
    }

    pub fn showing_all(&self) -> Camera {
        let (width, height) = self.tree_size();
        let zoom = (self.width / width).min(self.height / height).clamp(LEAST_ZOOM, 1.0);
        Camera { x: (self.width - width * zoom) / 2.0, y: (self.height - height * zoom) / 2.0, zoom }
    }

    /// Holds the camera where some of the tree is still in sight.
    pub fn confine(&self, camera: Camera) -> Camera {
        let (width, height) = self.tree_size();
        Camera {
            x: camera.x.max(KEPT_IN_SIGHT - width * camera.zoom).min(self.width - KEPT_IN_SIGHT),
            y: camera.y.max(KEPT_IN_SIGHT - height * camera.zoom).min(self.height - KEPT_IN_SIGHT),
            ..camera
        }
    }

    /// Whether all the height of an item is in sight.
    pub fn holds_rows_of(&self, placed: &Placed, camera: Camera) -> bool {
        let (top, bottom) = placed.rows();
        let y = |row: f64| camera.y + row * self.geometry.row * camera.zoom;
        placed.row == self.focus.1 && placed.column as f64 == self.focus.0
            || y(top) > -3.0 && y(bottom) < self.height + 3.0
    }

    /// The columns whose nodes are in sight, wholly or in part.
    pub fn columns_touched(&self, camera: Camera) -> Range<usize> {
        let column_at = |x: f64| (x - camera.x) / camera.zoom / self.geometry.column;
        let end = column_at(self.width - self.geometry.gap * camera.zoom).ceil();
        (column_at(0.0) + 0.01) as usize..end as usize
    }

    /// The columns that are wholly in sight.
    pub fn columns_in_sight(&self, camera: Camera) -> Range<usize> {
        let column_at = |x: f64| (x - camera.x) / camera.zoom / self.geometry.column;
        (column_at(0.0) - 0.1).ceil() as usize..self.columns.min((column_at(self.width) + 0.01) as usize)
    }
}
