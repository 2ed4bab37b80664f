//! EASY backfilling: only the head holds a reservation.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Backfill, Books, Line, Move, Place, Reason, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "easy",
    summary: say!(const "Backfill: a task may pass a blocked head that it cannot delay."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Arrival, books: Books::Candidates, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it in line by its arrival")),
    (Line::Heading, say!(const "then, while it can be done:")),
    (Line::Start, say!(const "  start the head on the fastest machine with room")),
    (Line::Heading, say!(const "  or else reserve the first time at which it will fit,")),
    (Line::Backfill, say!(const "    and start the first task that fits now and either")),
    (Line::Heading, say!(const "    ends by that time, or leaves the head its room then")),
];

fn next(state: &mut State) -> Option<Move> {
    state.head_if_it_fits().or_else(|| backfill(state))
}

fn backfill(state: &State) -> Option<Move> {
    let head = state.head()?.task();
    let present = state.present();
    let promised = present.reserve(head);
    let first = state.candidates.first_with_gap(present, &promised)?;
    let (machine, excuse) = present.gap_for(first.task, &promised)?;
    let reason = Reason::Backfills(Backfill { head, slot: promised.slot, excuse });
    Some(Move::Start(Place::by_arrival(first), machine, reason))
}
