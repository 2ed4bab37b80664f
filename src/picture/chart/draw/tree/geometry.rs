//! The tree's sizes. They are in pixels before `scale`, which never makes the text smaller.

use crate::picture::chart::draw::shape::{FONT, SMALL_FONT};
use crate::picture::label;
use crate::picture::tree::{Decides, Tree};

/// The height of the tasks' names above the columns.
pub const HEADINGS: f64 = 27.0;
/// From one line of a node's text to the next.
pub(super) const LINE: f64 = 14.0;
/// After the last column.
const RIGHT_MARGIN: f64 = 11.0;
const WIDEST_NAME: f64 = 130.0;
const WIDEST_COLUMN: f64 = 240.0;
const LARGEST_SCALE: f64 = 1.6;
/// The text grows only while this many columns and rows stay in sight.
const WANTED_COLUMNS: usize = 4;
const WANTED_ROWS: f64 = 6.9;
/// A node and two siblings, with a note.
const FEWEST_ROWS: f64 = 3.45;
/// A few rows spread out, up to this many times their height.
const LOOSEST_ROWS: f64 = 1.7;

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    pub scale: f64,
    pub(super) column: f64,
    pub(super) row: f64,
    /// The room for edges between two columns, and before the first.
    pub(super) gap: f64,
    /// In a narrow box, time and cost have a line each.
    is_stacked: bool,
}

/// Numbers as one line, or broken at their comma.
pub(super) fn lines(numbers: &str, is_stacked: bool) -> Vec<&str> {
    match numbers.split_once(", ").filter(|_| is_stacked) {
        Some(pair) => <[&str; 2]>::from(pair).into(),
        None => vec![numbers],
    }
}

/// What a node's sign takes of its first line, and the size of the name after it.
fn first_line(is_stacked: bool) -> (f64, f64) {
    if is_stacked { (16.0, SMALL_FONT) } else { (20.0, FONT) }
}

impl Geometry {
    /// The tightest at which every node has its name and numbers.
    pub(super) fn least(tree: &Tree, decides: Decides, is_stacked: bool) -> Self {
        // The usual numbers of a schedule fit from the start, so that the columns keep still.
        let (usual, padding, gap) = match (is_stacked, decides) {
            (true, _) => (73.0, 3.0, 16.0),
            (false, Decides::Machine) => (119.0, 11.0, 26.0),
            (false, Decides::Membership) => (96.0, 11.0, 26.0),
        };
        let (sign, font) = first_line(is_stacked);
        let mut width: f64 = usual;
        for (_, node) in tree.nodes() {
            // Bold type is about a tenth wider.
            width = width.max((1.1 * label::width(&node.choice.name, font)).min(WIDEST_NAME) + sign + 1.1);
            for line in lines(&node.numbers, is_stacked) {
                width = width.max(label::width(line, SMALL_FONT) + padding);
            }
        }
        let mut geometry = Self { scale: 1.0, column: width + gap, row: 0.0, gap, is_stacked };
        geometry.row = geometry.node_height() + 6.0;
        geometry
    }

    /// For a box of this size, with the headings. Whole columns fill its width, so that following the search
    /// never cuts a node in half.
    pub(super) fn fitting(tree: &Tree, decides: Decides, (width, height): (f64, f64)) -> Self {
        let [wide, stacked] = [false, true].map(|is_stacked| Self::least(tree, decides, is_stacked));
        let depth = tree.depth.max(1);
        let can_stack = height >= HEADINGS + 4.0 * stacked.row;
        let most = if can_stack { stacked } else { wide }.columns_in(width);
        let wanted = if most >= depth { depth } else { depth.min(WANTED_COLUMNS) };
        let least = if wide.columns_in(width) < wanted.min(most) { stacked } else { wide };
        let across = width / (least.width_of(wanted) + 0.01);
        let scale = across.min(height / (HEADINGS + WANTED_ROWS * least.row)).clamp(1.0, LARGEST_SCALE);
        let columns = least.columns_in(width / scale).clamp(1, depth);
        let column = ((width / scale - RIGHT_MARGIN) / columns as f64).min(WIDEST_COLUMN.max(least.column));
        // Edges get a share of what is spare.
        Self { scale, column, gap: least.gap + ((column - least.column) * 0.4).max(0.0), ..least }
    }

    /// How many rows to fill in this height.
    pub(super) fn rows_in(&self, height: f64) -> f64 {
        (height / self.row).max(FEWEST_ROWS)
    }

    pub(super) fn spread(self, rows: f64, height: f64) -> Self {
        Self { row: (height / rows).clamp(self.row, LOOSEST_ROWS * self.row), ..self }
    }

    /// How many fit whole.
    pub(super) fn columns_in(&self, width: f64) -> usize {
        ((width - RIGHT_MARGIN) / self.column + 1e-6) as usize
    }

    pub(super) fn width_of(&self, columns: usize) -> f64 {
        columns as f64 * self.column + RIGHT_MARGIN
    }

    pub(super) fn lines<'a>(&self, numbers: &'a str) -> Vec<&'a str> {
        lines(numbers, self.is_stacked)
    }

    pub(super) fn first_line(&self) -> (f64, f64) {
        first_line(self.is_stacked)
    }

    pub(super) fn node_width(&self) -> f64 {
        self.column - self.gap
    }

    pub(super) fn node_height(&self) -> f64 {
        if self.is_stacked { 3.0 * LINE + 7.0 } else { 2.0 * LINE + 7.0 }
    }

    /// The middle of a node's left edge.
    pub fn at(&self, column: usize, row: f64) -> (f64, f64) {
        (self.gap + column as f64 * self.column, (row + 0.5) * self.row)
    }
}
