//! Admit.

pub fn run() {}
