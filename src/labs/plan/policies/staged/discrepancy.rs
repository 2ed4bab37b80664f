//! Stage 2, limited discrepancy search (LDS). For each level from the root down: follow the greedy path to it,
//! open the second child there, then go on greedily.

use super::greedy;
use crate::labs::plan::run::tree::{Move, SECOND, Walk};

pub(super) fn next_move(walk: &Walk) -> Move {
    let node = walk.node();
    let is_on_greedy_path = node.discrepancies == 0;
    let is_fresh = node.current.is_none();
    if is_on_greedy_path {
        if is_fresh && node.has_second_child() { Move::Open(SECOND) } else { Move::FollowGreedy }
    } else if is_fresh {
        greedy::next_move()
    } else {
        Move::BackToParent
    }
}

/// It ends with the schedule that leaves the greedy path at its last fork.
pub(super) fn is_over(walk: &Walk, last_fork: usize) -> bool {
    walk.has_reached_leaf() && walk.path()[last_fork].current == Some(SECOND)
}

/// The deepest level at which the walk's path has a second child.
pub(super) fn last_fork(walk: &Walk) -> Option<usize> {
    walk.path().iter().rposition(|node| node.has_second_child())
}
