//! Place's ready sweeps.

use super::Ready;

pub const ALL: &[Ready] = &[];
