//! Plan.

pub fn run() {}
