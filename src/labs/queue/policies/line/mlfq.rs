//! The multi-level feedback queue, as in Arpaci-Dusseau, *Operating Systems: Three Easy Pieces*.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "mlfq",
    summary: say!(const "Multi-level feedback: a task that uses its slice drops a level."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Level, books: Books::Nothing, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it at the back of the top level")),
    (Line::Heading, say!(const "when a task has used its level's slice, drop it a level:")),
    (Line::GoOn, say!(const "  if nobody waits, let it go on")),
    (Line::SliceEnd, say!(const "  else put it at the back of that level")),
    (Line::Boost, say!(const "at a boost, return every task to the top level")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Start, say!(const "  start the head of the highest level")),
    (Line::Interrupt, say!(const "  or let it interrupt a task of a lower level")),
];

fn next(state: &mut State) -> Option<Move> {
    state.head_if_it_fits().or_else(|| state.head_by_interrupting())
}
