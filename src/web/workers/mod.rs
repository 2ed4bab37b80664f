//! The page's side of the workers.

mod on_demand;
mod player;
mod watched;

pub use on_demand::{ReaderWorker, Runner};
pub use player::{Event, PlayerWorker};
pub use watched::worker_folder;
