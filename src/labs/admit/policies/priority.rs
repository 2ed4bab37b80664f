//! Priority: by value alone.

use super::{Rules, fill};
use crate::labs::Policy;
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::run;
use std::cmp::Reverse;

pub const POLICY: Policy = Policy {
    name: "priority",
    summary: say!(const "Whatever fits, starting with the most valuable job."),
    start: |cluster| run::start(cluster, &RULES),
};

static RULES: Rules = Rules {
    title: "Priority",
    manner: "By value",
    pseudocode: &["for each waiting job, by falling value:", "  if it fits the free resources, start it"],
    has_two_queues: false,
    round: |state| state.admit_by(choose, 1),
};

pub fn choose(model: &Model, waiting: &[JobId], room: &[f64]) -> Vec<JobId> {
    // The bits of positive numbers sort as the numbers do.
    fill(model, waiting, room, |job| Reverse(model.jobs[job].value.to_bits()))
}
