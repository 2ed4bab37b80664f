//! What people and scripts see of a run.

mod best;
mod best_first;
mod charts;
mod front;
mod level_beam;
mod list;
mod node;
mod on_show;
pub(super) mod picture;
mod ranking;
mod rental;
mod report;
pub(super) mod schedule;
mod solver;
mod staged;
