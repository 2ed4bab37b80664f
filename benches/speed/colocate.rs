//! Colocate.

pub fn run() {}
