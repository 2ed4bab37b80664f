//! Lessons, exercises and marking.

mod exercises;
mod solving;
