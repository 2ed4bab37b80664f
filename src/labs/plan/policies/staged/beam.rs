//! Stage 3, iterative beam: a depth-first pass through the first `width` children of every node, which are
//! all that the walk offers it. The last pass is as wide as the tree, so its front is exact.

use super::pruning::Pruner;
use crate::labs::plan::run::solver::State;
use crate::labs::plan::run::tree::{Move, Walk};

#[inline]
pub(super) fn next_move(walk: &mut Walk, pruner: &Pruner, state: &State) -> Move {
    let Some(child) = walk.node().next_waiting() else { return Move::BackToParent };
    if walk.children_are_leaves() {
        Move::Open(child)
    } else if let Some(reason) = pruner.reason_to_drop(walk, child, state) {
        Move::Prune(child, reason)
    } else {
        Move::Open(child)
    }
}

pub(super) fn is_over(walk: &Walk) -> bool {
    !walk.has_waiting()
}
