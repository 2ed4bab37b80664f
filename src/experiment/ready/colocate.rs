//! Colocate's ready sweeps.

use super::Ready;

pub const ALL: &[Ready] = &[
    Ready { name: "colocate-io", json: include_str!("../../../static/sweeps/colocate-io.json") },
    Ready { name: "colocate-alpha", json: include_str!("../../../static/sweeps/colocate-alpha.json") },
];
