//! Python in a sandbox. It knows nothing of scheduling: it runs snippets in sessions, and is spoken to in
//! bytes, so that it can live in a process or a wasm instance whose death harms nothing else.

#[cfg(all(feature = "interpreter", not(target_arch = "wasm32")))]
pub mod child;
#[cfg(feature = "interpreter")]
mod interpreter;
mod messages;

#[cfg(feature = "interpreter")]
pub use interpreter::Interpreter;
pub use messages::{Cause, Fault, Reply, Request, Value, read, write};

/// The longest that one snippet may run.
pub const MOST_SECONDS: u64 = 2;
/// The most that an interpreter's sessions may hold.
pub const MOST_MEGABYTES: usize = 256;
/// The one function that a snippet may call outside the sandbox.
pub const HOST_FUNCTION: &str = "_ask";
