//! What people and scripts see of a run.

mod best;
mod charts;
mod front;
mod list;
mod on_show;
pub(super) mod picture;
mod report;
pub(super) mod schedule;
mod solver;
mod staged;
