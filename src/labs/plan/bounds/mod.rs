//! Lower bounds on the makespan and the cost. They hold for every order of the tasks.

pub mod floor;
mod fluid;
mod gap;
mod least;
mod prices;

pub use gap::{Gap, spread};
pub use least::{Bounds, Capacities, running_cost};
