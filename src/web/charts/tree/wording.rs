//! What differs between Plan's tree of schedules and Admit's tree of sets.

use crate::base::units::{Units, exact_seconds};
use crate::picture::Tag;
use crate::picture::tree::{Node, State};
use crate::web::highlight::{Highlight, Subject};

#[derive(Clone, Copy)]
pub enum Wording<'a> {
    /// A node puts its task on a machine.
    Schedules(&'a Units),
    /// A node takes its task or leaves it.
    Sets,
}

impl Wording<'_> {
    pub fn state(self, state: State) -> &'static str {
        match self {
            Self::Schedules(_) => state.words(),
            Self::Sets => state.words_for_a_set(),
        }
    }

    pub fn name(self, task: &Tag, node: &Node) -> String {
        match self {
            Self::Schedules(_) => format!("{} on {}", task.name, node.choice.name),
            Self::Sets => format!("{} {}", node.choice.name, task.name),
        }
    }

    pub fn exact_numbers(self, node: &Node) -> String {
        match self {
            Self::Schedules(units) => {
                format!("{}, {}", exact_seconds(node.point.makespan), units.exact_money(node.point.cost))
            }
            Self::Sets => node.numbers.clone(),
        }
    }

    pub fn highlight(self, task: &Tag, node: &Node) -> Highlight {
        let task = Subject::of(task);
        match self {
            Self::Schedules(_) => {
                Highlight { machine: Subject::of(&node.choice), task, point: Some(node.point) }
            }
            Self::Sets => Highlight { task, ..Highlight::default() },
        }
    }
}
