//! First come, first served.

use super::Rules;
use crate::labs::Policy;
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::run;
use crate::labs::admit::search::take_if_it_fits;

pub const POLICY: Policy = Policy {
    name: "fcfs",
    summary: say!(const "First come, first served: a job that does not fit holds up all behind it."),
    start: |cluster| run::start(cluster, &RULES),
};

static RULES: Rules = Rules {
    title: "First come",
    manner: "In order of arrival",
    pseudocode: &["while the earliest waiting job fits the free resources:", "  start it"],
    has_two_queues: false,
    round: |state| state.admit_by(choose, 1),
};

pub fn choose(model: &Model, waiting: &[JobId], room: &[f64]) -> Vec<JobId> {
    let mut room = room.to_vec();
    waiting.iter().copied().take_while(|&job| take_if_it_fits(model.needs(job), &mut room)).collect()
}
