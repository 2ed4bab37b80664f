//! Place's ready sweeps.

use super::Ready;

pub const ALL: &[Ready] =
    &[Ready { name: "place-strictness", json: include_str!("../../../static/sweeps/place-strictness.json") }];
