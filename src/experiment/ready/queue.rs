//! Queue's ready sweeps.

use super::Ready;

pub const ALL: &[Ready] = &[
    Ready { name: "queue-ageing", json: include_str!("../../../static/sweeps/queue-ageing.json") },
    Ready { name: "queue-scale", json: include_str!("../../../static/sweeps/queue-scale.json") },
];
