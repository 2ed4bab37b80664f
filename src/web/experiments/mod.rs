//! Compare and Sweep, for every lab.

mod compare;
mod controls;
mod pool;
mod results;
mod session;
mod setup;
mod sweep;

pub use compare::Compare;
pub use sweep::Sweep;
