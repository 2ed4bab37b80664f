//! What the page says of Plan's tree of schedules, and of Admit's tree of sets.

use crate::base::units::Units;
use crate::base::words::grouped;
use crate::picture::Tag;
use crate::picture::tree::{Decides, Node, State, TAKE, Tree};
use crate::web::charts::seconds_and_money;
use crate::web::highlight::{Highlight, Subject};
use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Wording<'a> {
    /// A node puts its task on a machine.
    Schedules(&'a Units),
    /// A node takes its task or leaves it.
    Sets,
}

impl Wording<'_> {
    pub(crate) fn decides(self) -> Decides {
        match self {
            Self::Schedules(_) => Decides::Machine,
            Self::Sets => Decides::Membership,
        }
    }

    pub fn name(self, task: &Tag, node: &Node) -> String {
        match self {
            Self::Schedules(_) => say!("{task} on {machine}", task = task.name, machine = node.choice.name),
            Self::Sets if node.choice.id == TAKE => say!("take {job}", job = task.name),
            Self::Sets => say!("leave {job}", job = task.name),
        }
    }

    /// A heading with the node's numbers, and why it is in its state.
    pub(super) fn describe(self, tree: &Tree, level: usize, node: &Node) -> (String, String) {
        let numbers = match self {
            Self::Schedules(units) => {
                let peers = tree.nodes().into_iter().filter(|peer| peer.0 == level).map(|peer| peer.1.point);
                seconds_and_money(node.point, &peers.collect::<Vec<_>>(), units.currency())
            }
            Self::Sets => node.numbers.clone(),
        };
        (format!("{}: {numbers}.", self.name(&tree.levels[level], node)), node.reason.clone())
    }

    pub(crate) fn highlight(self, task: &Tag, node: &Node) -> Highlight {
        let task = Subject::of(task);
        match self {
            Self::Schedules(_) => {
                Highlight { machine: Subject::of(&node.choice), task, point: Some(node.point) }
            }
            Self::Sets => Highlight { task, ..Highlight::default() },
        }
    }
}

/// `3 visited, 21 pruned`
pub fn tally(nodes: &[Node]) -> String {
    let mut counts: BTreeMap<State, usize> = BTreeMap::new();
    nodes.iter().for_each(|node| *counts.entry(node.state).or_default() += 1);
    let words = |(state, count): (State, usize)| match state {
        State::Found => say!("{count} joined the front", count),
        State::Visited => say!("{count} visited", count),
        State::Pruned => say!("{count} pruned", count),
        State::Waiting => say!("{count} waiting", count),
        State::Outside => say!("{count} outside the beam", count),
    };
    counts.into_iter().map(words).collect::<Vec<_>>().join(", ")
}

/// Says which part of a wide tree is in sight.
pub(super) fn whereabouts(tree: &Tree, columns: Range<usize>) -> String {
    let first = grouped(tree.levels_above + columns.start + 1);
    let last = grouped(tree.levels_above + columns.end);
    let all = grouped(tree.depth);
    match columns.len() {
        0 => String::new(),
        shown if shown == tree.depth => String::new(),
        _ if columns.start == 0 && tree.levels_above > 0 => say!("tasks before {first} are not drawn", first),
        1 => say!("task {first} of {all}", first, all),
        _ => say!("tasks {first}–{last} of {all}", first, last, all),
    }
}
