//! The part of a search tree that is worth drawing.

use super::Tag;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The ranks along the path to a node.
pub type Key = Vec<usize>;

/// What the user has opened (`true`) or folded (`false`). Everything else is folded to fit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folds {
    pub subtrees: BTreeMap<Key, bool>,
    /// By the key of the bundle's first node.
    pub bundles: BTreeMap<Key, bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// What each drawn level decides.
    pub levels: Vec<Tag>,
    /// Levels above the drawn ones.
    pub levels_above: usize,
    /// All the levels, drawn or not.
    pub depth: usize,
    pub top: Siblings,
    /// The search is small enough to be shown whole.
    pub can_be_whole: bool,
    /// Present if `top` holds every node, reached or not.
    pub whole: Option<Whole>,
    /// The page's folds and the rows that it has room for, so that its download shows the same nodes.
    #[serde(skip)]
    pub on_screen: Option<(Folds, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Whole {
    /// The names of all the stages, of which there are at most 16.
    pub stages: Vec<String>,
    pub current: usize,
}

impl Tree {
    /// Every node with its level, parents before their children. A node's place here is its number.
    pub fn nodes(&self) -> Vec<(usize, &Node)> {
        fn collect<'a>(siblings: &'a Siblings, level: usize, all: &mut Vec<(usize, &'a Node)>) {
            for node in &siblings.nodes {
                all.push((level, node));
                collect(&node.children, level + 1, all);
            }
        }
        let mut all = Vec::new();
        collect(&self.top, 0, &mut all);
        all
    }

    /// From the top down to the node with this number.
    pub fn path_to(&self, number: u32) -> Option<Vec<&Node>> {
        let mut path = Vec::new();
        for &(level, node) in self.nodes().get(..=number as usize)? {
            path.truncate(level);
            path.push(node);
        }
        Some(path)
    }

    /// From the top down, as far as there is a node to follow.
    pub fn along(&self, is_followed: fn(&Node) -> bool) -> impl Iterator<Item = &Node> {
        let first = self.top.nodes.iter().find(|node| is_followed(node));
        std::iter::successors(first, move |node| node.children.nodes.iter().find(|node| is_followed(node)))
    }
}

/// The children of one node, in the order of search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Siblings {
    pub nodes: Vec<Node>,
    /// How many come before and after `nodes`, and are not listed.
    pub earlier: usize,
    pub later: usize,
    /// The first so many lie inside a beam.
    pub width: Option<usize>,
}

impl Siblings {
    /// Marks the nodes along these choices, as far as the tree holds them.
    pub(crate) fn mark_picked(&mut self, mut choices: impl Iterator<Item = u32>) {
        let choice = choices.next();
        if let Some(node) = self.nodes.iter_mut().find(|node| Some(node.choice.id) == choice) {
            node.is_picked = true;
            node.children.mark_picked(choices);
        }
    }
}

/// The ids of the two choices in a tree of sets.
pub const TAKE: u32 = 0;
pub(crate) const LEAVE: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub choice: Tag,
    /// Read only in a tree of schedules.
    pub point: Point,
    /// The point, or what stands for it, in just enough detail to tell it from its siblings'.
    pub numbers: String,
    pub state: State,
    pub on_path: bool,
    /// It lies on the way to the selected schedule.
    pub is_picked: bool,
    /// The step that opened or pruned it, in this stage.
    pub step: Option<u64>,
    /// Why it is in this state.
    pub reason: String,
    pub turn: Turn,
    /// The point of the front that pruned it, and that point's numbers.
    pub pruned_by: Option<(Point, String)>,
    /// In a whole tree, a bit for each stage that came to it, and for each that pruned it.
    pub reached_in: u16,
    pub pruned_in: u16,
    pub children: Siblings,
}

/// What the edge into a node means to limited discrepancy search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Turn {
    #[default]
    Plain,
    /// Greedy went this way.
    Greedy,
    /// It leaves the greedy path.
    Discrepancy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// A whole schedule or set that was among the best when it was reached.
    Found,
    Visited,
    Pruned,
    #[default]
    Waiting,
    Outside,
}

impl State {
    pub fn words(self) -> String {
        match self {
            Self::Found => say!("joined the front"),
            Self::Visited => say!("visited"),
            Self::Pruned => say!("pruned"),
            Self::Waiting => say!("waiting"),
            Self::Outside => say!("outside the beam"),
        }
    }
}

/// What each level of a tree settles about its task.
#[derive(Clone, Copy, PartialEq)]
pub enum Decides {
    Machine,
    /// Whether a set takes it.
    Membership,
}

impl Decides {
    pub fn words(self, state: State) -> String {
        match (self, state) {
            (Self::Membership, State::Found) => say!("best set so far"),
            (Self::Membership, State::Outside) => say!("ruled out"),
            _ => state.words(),
        }
    }
}
