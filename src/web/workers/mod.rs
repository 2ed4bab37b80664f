//! The page's side of the workers.

mod player;
mod reader;
mod watched;

pub use player::{Event, PlayerWorker};
pub use reader::ReaderWorker;
