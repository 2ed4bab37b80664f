//! From Ghodsi and others, *Dominant Resource Fairness*.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Place, Reason, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "drf",
    summary: say!(const "Dominant resource fairness: the owner who holds the least goes next."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Share, books: Books::Shares, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it behind its owner's others")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Heading, say!(const "  find each owner's largest share of any resource")),
    (Line::Heading, say!(const "  pass over each owner whose next task does not fit")),
    (Line::Start, say!(const "  start the next task of the one with the least share")),
];

fn next(state: &mut State) -> Option<Move> {
    let next = state.shares.least(|task| state.fastest_with_room(task).is_some())?;
    let reason = Reason::Share(state.shares.of(&state.model, next.task));
    Some(Move::Start(Place::by_arrival(next), state.fastest_with_room(next.task)?, reason))
}
