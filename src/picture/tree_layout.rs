//! Decides which nodes of a tree are folded, and gives each of the others a column and a row.

use super::tree::{Node, Siblings, State, Tree};
use crate::base::order::Orderable;
use std::collections::BTreeMap;

/// A run of at least this many siblings, away from the path, is drawn as one.
const SHORTEST_BUNDLE: usize = 3;
/// This many siblings on each side of the path are always drawn.
const NEIGHBOURS: usize = 2;

/// The ranks along the path to a node.
pub type Key = Vec<usize>;

/// What the user has opened (`true`) or folded (`false`). Everything else is folded to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folds {
    pub subtrees: BTreeMap<Key, bool>,
    /// By the key of the bundle's first node.
    pub bundles: BTreeMap<Key, bool>,
}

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
}

#[derive(Debug, Default)]
pub struct Layout<'a> {
    pub items: Vec<Placed<'a>>,
    pub root_row: f64,
    /// The first free row of each column.
    free: Vec<f64>,
}

impl<'a> Layout<'a> {
    /// Unfolds the most recent subtrees, as many as fit into `rows`.
    pub fn fitting(tree: &'a Tree, folds: &Folds, rows: f64) -> Self {
        let mut steps = vec![u64::MAX];
        collect_steps(&tree.top, &mut steps);
        steps.order();
        // Without the user's folds, so that folding one subtree never opens or shuts another.
        let oldest = steps.partition_point(|&step| Self::since(tree, &Folds::default(), step).rows() > rows);
        Self::since(tree, folds, steps[oldest.min(steps.len() - 1)])
    }

    /// Unfolds the subtrees that the search has been in since the step.
    pub fn since(tree: &'a Tree, folds: &Folds, step: u64) -> Self {
        let mut layout = Self::default();
        layout.root_row = layout.place(&tree.top, &[], None, folds, step);
        layout
    }

    pub fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.items.iter().filter_map(|placed| placed.item.node())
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
        folds: &Folds,
        since: u64,
    ) -> f64 {
        let column = path.len();
        if self.free.len() <= column {
            self.free.push(0.0);
        }
        let mut rows = Vec::new();
        let mut path_row = None;
        for (key, item) in items(siblings, path, folds, since) {
            let index = self.items.len();
            let node = if let Item::Node { node, is_open } = item { Some((node, is_open)) } else { None };
            self.items.push(Placed { item, key: key.clone(), column, row: 0.0, parent });
            let mut row = self.free[column];
            if let Some((node, Some(true))) = node {
                let suits = self.place(&node.children, &key, Some(index), folds, since);
                self.push_down(index + 1, (row - suits).max(0.0));
                row = row.max(suits);
            }
            self.items[index].row = row;
            self.free[column] = row + 1.0;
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
            self.free[placed.column] = self.free[placed.column].max(placed.row + 1.0);
        }
    }
}

fn items<'a>(siblings: &'a Siblings, path: &[usize], folds: &Folds, since: u64) -> Vec<(Key, Item<'a>)> {
    let key = |index: usize| [path, &[siblings.earlier + index]].concat();
    let nodes = &siblings.nodes;
    let centre = nodes.iter().position(|node| node.on_path).unwrap_or(0);
    let is_near = |index: usize| index.abs_diff(centre) <= NEIGHBOURS;
    // Finished nodes bundle together, whatever became of them.
    let family = |index: usize| nodes[index].state.max(State::Pruned);
    let mut items = Vec::from_iter(
        (siblings.earlier > 0).then(|| ([path, &[0]].concat(), Item::Unlisted(siblings.earlier))),
    );
    let mut start = 0;
    while start < nodes.len() {
        let joins = |&index: &usize| !is_near(start) && !is_near(index) && family(index) == family(start);
        let end = start + 1 + (start + 1..nodes.len()).take_while(joins).count();
        if end - start >= SHORTEST_BUNDLE && folds.bundles.get(&key(start)) != Some(&true) {
            items.push((key(start), Item::Bundle(&nodes[start..end])));
        } else {
            items.extend((start..end).map(|index| {
                let node = &nodes[index];
                let chosen = folds.subtrees.get(&key(index)).copied();
                let is_open = node.on_path || chosen.unwrap_or_else(|| last_step(node) >= since);
                (
                    key(index),
                    Item::Node { node, is_open: (!node.children.nodes.is_empty()).then_some(is_open) },
                )
            }));
        }
        start = end;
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
