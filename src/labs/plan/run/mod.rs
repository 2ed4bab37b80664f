//! The state of a run, and the moves that policies make on it.

pub mod front;
pub mod list;
pub mod partial;
pub mod results;
pub mod solver;
pub mod symmetry;
pub mod tree;
