//! Stage 2, limited discrepancy search. For each level from the root down: follow the greedy path to it,
//! take the second child there, then go on greedily.

use super::{Search, greedy};

/// Reads off the greedy path, which the walk has just finished, where LDS can leave it.
pub fn note_forks(search: &mut Search) {
    let nodes = search.walk.path().iter().enumerate();
    search.forks = nodes.filter(|(_, node)| node.choices > 1).map(|(level, _)| level).collect();
    if search.forks.is_empty() {
        // Skipping interchangeable machines can leave a tree with no other path.
        search.widest = 1;
    }
}

pub fn begin(search: &mut Search) {
    search.walk.restart(2);
    search.detour = 0;
}

/// Returns whether the stage is over.
pub fn step(search: &mut Search) -> bool {
    let reaches_leaf = if search.walk.depth() > search.detour && search.walk.is_untouched() {
        greedy::step(search)
    } else {
        take_detour(search)
    };
    reaches_leaf && next_fork(search, search.detour + 1).is_none()
}

fn take_detour(search: &mut Search) -> bool {
    let from = if search.walk.is_untouched() { 0 } else { search.detour + 1 };
    while search.walk.depth() > search.detour {
        search.walk.ascend(search.status.step);
    }
    search.detour = next_fork(search, from).expect("the stage ends with its last fork");

    // Greedy has been here already, so retracing its path takes no steps.
    search.walk.mark_greedy_child();
    while search.walk.depth() < search.detour {
        search.walk.descend(0, 2);
        search.walk.mark_greedy_child();
    }
    let reaches_leaf = search.walk.children_are_leaves();
    search.visit(1, 1, true);
    reaches_leaf
}

/// The first level, from this one down, that has a second child.
fn next_fork(search: &Search, from: usize) -> Option<usize> {
    search.forks.get(search.forks.partition_point(|&level| level < from)).copied()
}
