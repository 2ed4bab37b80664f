//! A table of machines or tasks as a spreadsheet shows it. The editor draws a [`Grid`], and sends it keys and
//! clicks.

mod block;
mod change;
mod filter;
mod row;
mod selection;
mod sort;
mod state;

pub use block::Block;
pub use change::Changed;
pub use row::GridRow;
pub use selection::{Cell, Move, Selection};
pub use sort::Sort;
pub use state::Grid;
