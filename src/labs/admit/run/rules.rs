//! The shape of every policy. It says what a round does next, and the run does it and keeps the books.

use super::state::State;
use super::step::{Line, Searching, Step};
use crate::base::wording::Wording;

pub(crate) struct Rules {
    pub title: Wording,
    pub pseudocode: &'static [(Line, Wording)],
    /// For a round that began with jobs waiting. `None` ends it.
    pub next_action: fn(&State) -> Option<Action>,
    /// Says which jobs start, and how they were chosen.
    pub explain: fn(count: usize, jobs: &str, value: &str) -> String,
    /// Whether `delta` means anything to it.
    pub has_two_queues: bool,
    pub rival: Rival,
}

/// One line of the pseudocode, and the code that carries it out.
pub(crate) type Action = (Line, fn(&mut State) -> Acted);

/// An action whose search is not over is called again in the next step.
pub(crate) type Acted = Result<Step, Searching>;

/// Whose set the round's table puts beside the policy's.
#[derive(Clone, Copy)]
pub(crate) enum Rival {
    Greedy,
    Knapsack,
}

/// The next action of a policy whose whole round is to start one set.
pub(crate) fn start_once(state: &State, start: fn(&mut State) -> Acted) -> Option<Action> {
    state.round.is_before(Line::Start).then_some((Line::Start, start))
}
