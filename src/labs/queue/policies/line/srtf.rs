//! Shortest remaining time first.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "srtf",
    summary: say!(const "Shortest remaining time first: a shorter task interrupts."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::TimeLeft, books: Books::Nothing, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it in line by its time left")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Start, say!(const "  start the head on the fastest machine with room")),
    (Line::Interrupt, say!(const "  or interrupt a task with strictly more time left")),
];

fn next(state: &mut State) -> Option<Move> {
    state.head_if_it_fits().or_else(|| state.head_by_interrupting())
}
