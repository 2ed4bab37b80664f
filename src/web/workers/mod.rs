//! The page's side of the workers.

mod player;
mod reader;
mod runner;
mod watched;

pub use player::{Event, PlayerWorker};
pub use reader::ReaderWorker;
pub use runner::Runner;
