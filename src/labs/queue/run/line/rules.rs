//! The shape of every policy with one shared line.

use super::state::{Books, State};
use super::step::Move;
use crate::base::wording::Wording;
use crate::labs::queue::model::line::Rank;

pub(crate) struct Rules {
    pub rank: Rank,
    pub books: Books,
    /// It is asked again after each move, until it has none.
    pub next: fn(&mut State) -> Option<Move>,
    pub pseudocode: &'static [(Line, Wording)],
}

/// A line of the pseudocode.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Line {
    /// One that no step carries out.
    Heading,
    Arrive,
    Finish,
    SliceEnd,
    GoOn,
    Boost,
    Reserve,
    MoveForward,
    Start,
    Interrupt,
    Backfill,
    Wait,
}
