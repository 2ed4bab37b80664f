//! Plan's ready sweeps.

use super::Ready;

pub const ALL: &[Ready] = &[
    Ready { name: "plan-thesis", json: include_str!("../../../static/sweeps/plan-thesis.json") },
    Ready { name: "plan-thesis-log", json: include_str!("../../../static/sweeps/plan-thesis-log.json") },
];
