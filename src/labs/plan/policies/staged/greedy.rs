//! Stage 1, greedy: the first child at every level. It gives one schedule.

use crate::labs::plan::run::tree::{FIRST, Move, Walk};

pub(super) fn next_move() -> Move {
    Move::Open(FIRST)
}

pub(super) fn is_over(walk: &Walk) -> bool {
    walk.has_reached_leaf()
}
