//! Round robin, as courses on operating systems mean it.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "time-slice",
    summary: say!(const "Round robin: the head runs for a quantum, then goes to the back."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Turn, books: Books::Nothing, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it at the back of the line")),
    (Line::Heading, say!(const "when a task has run for a quantum:")),
    (Line::GoOn, say!(const "  if nobody waits, let it go on")),
    (Line::SliceEnd, say!(const "  else put it at the back of the line")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Start, say!(const "  start the head on the fastest machine with room")),
];

fn next(state: &mut State) -> Option<Move> {
    state.head_if_it_fits()
}
