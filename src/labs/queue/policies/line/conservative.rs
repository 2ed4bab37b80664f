//! Conservative backfilling: every waiting task holds a reservation.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::queue::model::line::Rank;
use crate::labs::queue::run::line::{self, Books, Line, Move, Place, Reason, Rules, State};

pub(crate) const POLICY: Policy = Policy {
    name: "conservative",
    summary: say!(const "Every waiting task holds a reservation, and none is ever put back."),
    start: |cluster| line::start(cluster, &RULES),
};

const RULES: Rules = Rules { rank: Rank::Arrival, books: Books::Calendar, next, pseudocode: PSEUDOCODE };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Finish, say!(const "when a task finishes, free its room")),
    (Line::Arrive, say!(const "when a task arrives, put it in line by its arrival")),
    (Line::Heading, say!(const "after an early finish, for each reservation in line:")),
    (Line::MoveForward, say!(const "  move it to the first time at which it fits")),
    (Line::Heading, say!(const "for each task in line that has no reservation:")),
    (Line::Reserve, say!(const "  reserve the first time at which it disturbs no other")),
    (Line::Start, say!(const "start each task whose reserved time has come")),
];

fn next(state: &mut State) -> Option<Move> {
    let State { model, calendar, now, .. } = state;
    let reserved = calendar.move_next_forward(model, *now).or_else(|| calendar.reserve_next(model, *now));
    reserved.map(Move::Reserve).or_else(|| due(state))
}

fn due(state: &State) -> Option<Move> {
    // A task before it may end a rounding later than was booked.
    let (task, slot) = state
        .calendar
        .due(state.now)
        .find(|(task, slot)| state.rooms[slot.machine.index()].fits(state.model.base.spec_of(task.task)))?;
    Some(Move::Start(Place::by_arrival(task), slot.machine, Reason::Reserved))
}
