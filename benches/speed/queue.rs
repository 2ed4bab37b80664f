//! Queue.

pub fn run() {}
