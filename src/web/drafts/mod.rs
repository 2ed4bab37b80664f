//! Work that is kept in the browser: the drafts, what writes them, and the file that holds them all.

mod autosave;
pub mod backup;
mod draft;

pub use autosave::{Autosave, Failure};
pub use draft::{Choices, Draft, share_of_room_used};
