//! Place.

pub fn run() {}
