//! Import.

pub fn run() {}
