//! The part of a search tree that is worth drawing.

use super::Tag;
use crate::schedule::Point;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// What each drawn level decides.
    pub levels: Vec<Tag>,
    /// Levels above the drawn ones.
    pub levels_above: usize,
    /// All the levels, drawn or not.
    pub depth: usize,
    pub top: Siblings,
}

/// The children of one node, in the order of search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Siblings {
    pub nodes: Vec<Node>,
    /// How many come before and after `nodes`, and are not listed.
    pub earlier: usize,
    pub later: usize,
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
    // Most nodes have none, and a frame has a thousand nodes.
    pub children: Siblings,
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
