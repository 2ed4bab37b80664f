//! How a table or a sentence names a node of the tree.

use crate::base::words::all_of;
use crate::labs::plan::model::Model;
use crate::picture::step_table::{Cell, Column};
use crate::scenario::MachineId;

const MOST_NAMED: usize = 4;
const MOST_LETTERS: usize = 30;
const MOST_SPELLED_OUT: usize = 12;

pub(super) fn column() -> Column {
    Column::text(say!("Node")).meaning(say!("The machines of the tasks that it has placed, in their order"))
}

/// `fast → slow`, with the tasks in its working. `upwards` gives its `depth` machines from the last to the first.
pub(super) fn cell(model: &Model, depth: usize, upwards: impl Iterator<Item = MachineId>) -> Cell {
    if depth == 0 {
        return say!("the empty schedule").into();
    }
    let mut names: Vec<String> =
        upwards.take(MOST_SPELLED_OUT).map(|it| model.cluster.machine_name(it)).collect();
    let fits = |count: &usize| names[..*count].iter().map(String::len).sum::<usize>() <= MOST_LETTERS;
    let named = (1..=depth.min(MOST_NAMED)).rfind(fits).unwrap_or(1);
    names.reverse();
    let path = names[names.len() - named..].join(" → ");
    let text = if named < depth { format!("… {path}") } else { path };

    let levels = &model.levels[depth - names.len()..];
    let pairs = levels.iter().zip(&names).map(|(level, machine)| {
        say!("{task} on {machine}", task = model.cluster.task_name(level.task), machine)
    });
    let placed = all_of(&pairs.collect::<Vec<_>>());
    let working = if names.len() < depth {
        say!("This node ends with {placed}.", placed)
    } else {
        say!("This node has {placed}.", placed)
    };
    Cell::new(text, working)
}
