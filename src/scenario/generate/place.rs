//! Place's generators.

use super::Generator;

pub const ALL: &[&Generator] = &[];
