//! First come, first served.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::run::{self, Line, Rival, Rules, start_once};
use crate::labs::admit::search::take_if_it_fits;

pub(super) const POLICY: Policy = Policy {
    name: "fcfs",
    summary: say!(const "First come, first served: a job that does not fit holds up all behind it."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules {
    title: say!(const "First come"),
    pseudocode: PSEUDOCODE,
    next_action: |state| start_once(state, |state| Ok(state.start_by(choose))),
    explain: |count, jobs, value| {
        say!(
            "In order of arrival: {jobs} starts, worth {value}."
                | "In order of arrival: {jobs} start, worth {value}.",
            count,
            jobs,
            value
        )
    },
    has_two_queues: false,
    rival: Rival::Greedy,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Remark, say!(const "  while the earliest waiting job fits the free resources:")),
    (Line::Start, say!(const "    start it")),
];

pub(crate) fn choose(model: &Model, waiting: &[JobId], room: &[f64]) -> Vec<JobId> {
    let mut room = room.to_vec();
    waiting.iter().copied().take_while(|&job| take_if_it_fits(model.needs(job), &mut room)).collect()
}
