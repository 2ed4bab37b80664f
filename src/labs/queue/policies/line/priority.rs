//! The highest priority first, with preemption if the settings ask for it.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "priority",
    summary: say!(const "The highest priority is next; 1 is the highest."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Priority, books: Books::Nothing, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it in line by its priority")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Start, say!(const "  start the head on the fastest machine with room")),
    (Line::Interrupt, say!(const "  or, with preempt on, interrupt a lower priority")),
];

fn next(state: &mut State) -> Option<Move> {
    let preempts = state.model.settings().preempt;
    state.head_if_it_fits().or_else(|| preempts.then(|| state.head_by_interrupting())?)
}
