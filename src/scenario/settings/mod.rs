//! The labs' settings. They live in the scenario, so a link carries them.

pub mod admit;
pub mod colocate;
pub mod place;
pub mod plan;
pub mod queue;
mod script;
