//! Group selection from one queue: the paper's one-stream model.

use super::Rules;
use crate::labs::Policy;
use crate::labs::admit::round::Next;
use crate::labs::admit::run;
use crate::labs::admit::state::State;

pub const POLICY: Policy = Policy {
    name: "knapsack",
    summary: say!(const "The most valuable set of waiting jobs that fits, from one queue and with no eviction."),
    start: |cluster| run::start(cluster, &RULES),
};

static RULES: Rules = Rules {
    title: "Knapsack",
    manner: "The best set",
    pseudocode: &[
        "search for the most valuable set of waiting jobs that fits",
        "  (between equal sets, earlier arrivals win)",
        "start that set",
    ],
    has_two_queues: false,
    round,
};

fn round(state: &mut State) -> Next {
    Next::Search(state.best_set(None, state.free(), f64::INFINITY), 0, |state, pick| {
        state.admit(pick, 2);
        Next::Round
    })
}
