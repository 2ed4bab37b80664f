//! First come, first served.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "fcfs",
    summary: say!(const "First come, first served: the earliest arrival is next."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Arrival, books: Books::Nothing, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it in line by its arrival")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Start, say!(const "  start the head on the fastest machine with room")),
];

fn next(state: &mut State) -> Option<Move> {
    state.head_if_it_fits()
}
