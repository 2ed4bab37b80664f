//! Stage 1, greedy: the first child at every level. It gives one schedule.

use super::Search;

pub fn begin(search: &mut Search) {
    search.walk.restart(1);
}

/// Returns whether the stage is over.
pub fn step(search: &mut Search) -> bool {
    let reaches_leaf = search.walk.children_are_leaves();
    search.visit(0, 1, true);
    reaches_leaf
}
