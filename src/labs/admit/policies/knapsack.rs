//! Group selection from one queue: the paper's one-stream model.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::admit::run::{self, Acted, Limits, Line, Rival, Rules, State, start_once};

pub(super) const POLICY: Policy = Policy {
    name: "knapsack",
    summary: say!(const "The most valuable set of waiting jobs that fits, from one queue and with no eviction."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules {
    title: say!(const "Knapsack"),
    pseudocode: PSEUDOCODE,
    next_action: |state| start_once(state, start_best_set),
    explain: |count, jobs, value| {
        say!(
            "The best set: {jobs} starts, worth {value}." | "The best set: {jobs} start, worth {value}.",
            count,
            jobs,
            value
        )
    },
    has_two_queues: false,
    rival: Rival::Greedy,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Search, say!(const "  search for the most valuable set of waiting jobs that fits")),
    (Line::Remark, say!(const "    (between equal sets, earlier arrivals win)")),
    (Line::Start, say!(const "  start that set")),
];

pub(super) fn start_best_set(state: &mut State) -> Acted {
    let best = state.best_set(Limits::room(state.free()))?;
    Ok(state.start(best))
}
