//! A depth-first search of the tree in which level k places task k. A stage says which [`Move`] comes next;
//! the [`Walk`] makes it, and keeps the books.

mod moves;
mod node;
mod order;
mod scripted;
mod trail;
mod walk;

pub use moves::Move;
pub use node::{Branch, Child, Ends, FIRST, Fate, Node, Reason, SECOND, Verdict};
pub use order::first_in_order;
pub use walk::Walk;
