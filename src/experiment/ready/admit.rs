//! Admit's ready sweeps.

use super::Ready;

pub const ALL: &[Ready] = &[
    Ready { name: "admit-retention", json: include_str!("../../../static/sweeps/admit-retention.json") },
    Ready { name: "admit-timeliness", json: include_str!("../../../static/sweeps/admit-timeliness.json") },
];
