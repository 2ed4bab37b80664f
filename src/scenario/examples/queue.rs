//! Queue's examples.

use super::Example;

pub const ALL: &[&Example] = &[];
