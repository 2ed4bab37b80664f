//! Decides which nodes of a tree are folded, and gives each of the others a column and a row.

pub use super::tree::{Folds, Key};

use super::tree::{Node, Siblings, State, Tree, Turn};
use crate::base::order::Orderable;
use std::ops::Range;

/// A run of at least this many siblings, away from the path, is drawn as one. Where room is short, two are.
const SHORTEST_BUNDLE: usize = 3;
/// Of the siblings outside the beam, this many beside the path are drawn if not all can be.
const NEIGHBOURS: usize = 2;
/// The rows that a note above a node takes, and one below it, which may have two lines.
const NOTE: f64 = 0.4;
const FOOTNOTE: f64 = 0.45;

#[derive(Debug, PartialEq)]
pub enum Item<'a> {
    /// `is_open` is `None` where there is nothing to fold.
    Node {
        node: &'a Node,
        is_open: Option<bool>,
    },
    Bundle(&'a [Node]),
    /// Siblings that the tree does not list.
    Unlisted(usize),
}

impl<'a> Item<'a> {
    pub fn node(&self) -> Option<&'a Node> {
        if let Self::Node { node, .. } = self { Some(node) } else { None }
    }
}

#[derive(Debug)]
pub struct Placed<'a> {
    pub item: Item<'a>,
    pub key: Key,
    pub column: usize,
    pub row: f64,
    /// An index into `items`; `None` under the root.
    pub parent: Option<usize>,
    /// The width of the beam that it lies inside.
    pub beam: Option<usize>,
    /// The rows that it keeps free above itself.
    above: f64,
}

impl Placed<'_> {
    /// With its notes.
    pub(super) fn rows(&self) -> (f64, f64) {
        (self.row - self.above, self.end())
    }

    fn end(&self) -> f64 {
        self.row + 1.0 + self.item.node().map_or(0.0, rows_below)
    }
}

fn rows_above(node: &Node) -> f64 {
    if node.on_path && node.turn == Turn::Discrepancy { NOTE } else { 0.0 }
}

fn rows_below(node: &Node) -> f64 {
    if node.pruned_by.is_some() { FOOTNOTE } else { 0.0 }
}

/// What decides which nodes are drawn.
#[derive(Clone, Copy)]
struct Unfolding<'a> {
    folds: &'a Folds,
    /// Subtrees that the search has been in since this step are open.
    since: u64,
    /// Siblings are bundled until they fit into so many.
    rows: f64,
}

#[derive(Debug, Default)]
pub struct Layout<'a> {
    pub items: Vec<Placed<'a>>,
    pub root_row: f64,
    /// The first free row of each column.
    free: Vec<f64>,
}

impl<'a> Layout<'a> {
    /// The path and its siblings come first. Then the most recent subtrees unfold, as many as fit into `rows`.
    pub fn fitting(tree: &'a Tree, folds: &Folds, rows: f64) -> Self {
        let mut steps = vec![u64::MAX];
        collect_steps(&tree.top, &mut steps);
        steps.order();
        // Without the user's folds, so that folding one subtree never opens or shuts another.
        let unhandled = |since| Self::new(tree, Unfolding { folds: &Folds::default(), since, rows });
        let oldest = steps.partition_point(|&step| unhandled(step).rows() > rows);
        let since = steps.get(oldest).copied();
        let mut layout = Self::new(tree, Unfolding { folds, since: since.unwrap_or(u64::MAX), rows });
        if since.is_none() {
            layout.bend_into(rows);
        }
        layout
    }

    /// Unfolds the subtrees that the search has been in since the step.
    pub fn since(tree: &'a Tree, folds: &Folds, step: u64) -> Self {
        Self::new(tree, Unfolding { folds, since: step, rows: f64::INFINITY })
    }

    fn new(tree: &'a Tree, unfolding: Unfolding) -> Self {
        let mut layout = Self::default();
        layout.root_row = layout.place(&tree.top, &[], None, unfolding);
        layout
    }

    pub fn rows(&self) -> f64 {
        self.free.iter().copied().fold(1.0, f64::max)
    }

    pub fn columns(&self) -> usize {
        self.free.len()
    }

    /// Places siblings and their subtrees as high as they can go. Returns the row that suits their parent.
    fn place(
        &mut self,
        siblings: &'a Siblings,
        path: &[usize],
        parent: Option<usize>,
        unfolding: Unfolding,
    ) -> f64 {
        let column = path.len();
        if self.free.len() <= column {
            self.free.push(0.0);
        }
        let mut rows = Vec::new();
        let mut path_row = None;
        for (key, item) in items(siblings, path, unfolding) {
            let index = self.items.len();
            let node = if let Item::Node { node, is_open } = item { Some((node, is_open)) } else { None };
            let beam = siblings.width.filter(|&width| key[column] < width);
            let above =
                if beam.is_some() && rows.is_empty() { NOTE } else { item.node().map_or(0.0, rows_above) };
            self.items.push(Placed { item, key: key.clone(), column, row: 0.0, parent, beam, above });
            let mut row = self.free[column] + above;
            if let Some((node, Some(true))) = node {
                let suits = self.place(&node.children, &key, Some(index), unfolding);
                self.push_down(index + 1, (row - suits).max(0.0));
                row = row.max(suits);
            }
            self.items[index].row = row;
            self.free[column] = self.items[index].end();
            rows.push(row);
            path_row = path_row.or(node.filter(|(node, _)| node.on_path).map(|_| row));
        }
        // The current path runs in a straight line.
        path_row.unwrap_or_else(|| {
            rows.first().zip(rows.last()).map_or(0.0, |(first, last)| (first + last) / 2.0)
        })
    }

    fn push_down(&mut self, first: usize, rows: f64) {
        for placed in &mut self.items[first..] {
            placed.row += rows;
            self.free[placed.column] = self.free[placed.column].max(placed.end());
        }
    }

    /// Gives up the straight path, and lifts whatever hangs out of the rows, as far as there is room above it.
    fn bend_into(&mut self, rows: f64) {
        for (column, free) in self.free.iter_mut().enumerate() {
            let mut floor = rows;
            for placed in self.items.iter_mut().rev().filter(|placed| placed.column == column) {
                placed.row -= (placed.end() - floor).max(0.0);
                floor = placed.row - placed.above;
            }
            *free = 0.0;
            for placed in self.items.iter_mut().filter(|placed| placed.column == column) {
                placed.row = placed.row.max(*free + placed.above);
                *free = placed.end();
            }
        }
        let first = self.items.iter().find(|placed| placed.item.node().is_some_and(|node| node.on_path));
        self.root_row = first.map_or(self.root_row, |placed| placed.row);
    }
}

/// The siblings in runs, each of which takes one row: as many runs as fit.
fn runs(siblings: &Siblings, rows: f64) -> Vec<Range<usize>> {
    let nodes = &siblings.nodes;
    let centre = nodes.iter().position(|node| node.on_path).unwrap_or(0);
    // Finished nodes bundle together, whatever became of them.
    let family = |index: usize| nodes[index].state.max(State::Pruned);
    let split = |reach: usize, shortest: usize| {
        let is_near = |index: usize| {
            index.abs_diff(centre)
                <= if family(index) == State::Outside { reach.min(NEIGHBOURS) } else { reach }
        };
        let mut runs = Vec::new();
        let mut start = 0;
        while start < nodes.len() {
            let joins = |&index: &usize| !is_near(start) && !is_near(index) && family(index) == family(start);
            let length = 1 + (start + 1..nodes.len()).take_while(joins).count();
            let end = start + if length >= shortest { length } else { 1 };
            runs.push(start..end);
            start = end;
        }
        runs
    };
    let height = |run: &Range<usize>| match &nodes[run.clone()] {
        [node] => 1.0 + rows_above(node) + rows_below(node),
        _ => 1.0,
    };
    let unlisted = f64::from(u8::from(siblings.earlier > 0) + u8::from(siblings.later > 0));
    let room = rows - unlisted - siblings.width.map_or(0.0, |_| NOTE);
    let all = (0..nodes.len()).map(|index| index..index + 1).collect();
    let reaches = (0..nodes.len().min(rows as usize)).rev();
    let bundled = reaches.flat_map(|reach| [(reach, SHORTEST_BUNDLE), (reach, 2)]);
    let mut choices = [all].into_iter().chain(bundled.map(|(reach, shortest)| split(reach, shortest)));
    choices.find(|runs: &Vec<_>| runs.iter().map(height).sum::<f64>() <= room).unwrap_or_else(|| split(0, 2))
}

fn items<'a>(siblings: &'a Siblings, path: &[usize], unfolding: Unfolding) -> Vec<(Key, Item<'a>)> {
    let Unfolding { folds, since, rows } = unfolding;
    let key = |index: usize| [path, &[siblings.earlier + index]].concat();
    let nodes = &siblings.nodes;
    let mut items = Vec::from_iter(
        (siblings.earlier > 0).then(|| ([path, &[0]].concat(), Item::Unlisted(siblings.earlier))),
    );
    for run in runs(siblings, rows) {
        if run.len() > 1 && folds.bundles.get(&key(run.start)) != Some(&true) {
            items.push((key(run.start), Item::Bundle(&nodes[run])));
        } else {
            items.extend(run.map(|index| {
                let node = &nodes[index];
                let chosen = folds.subtrees.get(&key(index)).copied();
                let is_open = node.on_path || chosen.unwrap_or_else(|| last_step(node) >= since);
                (
                    key(index),
                    Item::Node { node, is_open: (!node.children.nodes.is_empty()).then_some(is_open) },
                )
            }));
        }
    }
    items.extend((siblings.later > 0).then(|| (key(nodes.len()), Item::Unlisted(siblings.later))));
    items
}

fn last_step(node: &Node) -> u64 {
    node.children
        .nodes
        .iter()
        .rev()
        .find(|child| child.step.is_some())
        .map_or(node.step.unwrap_or(0), last_step)
}

fn collect_steps(siblings: &Siblings, steps: &mut Vec<u64>) {
    for node in siblings.nodes.iter().filter(|node| !node.children.nodes.is_empty()) {
        steps.push(last_step(node));
        collect_steps(&node.children, steps);
    }
}
