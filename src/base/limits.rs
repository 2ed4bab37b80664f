//! The limits on input. `docs/scenario.md` lists them for users.

pub const MEGABYTE: usize = 1024 * 1024;

pub const FILE_BYTES: usize = 256 * MEGABYTE;
pub(crate) const LINK_BYTES: usize = 32 * MEGABYTE;
/// Mail and chat programs tend to cut links that are longer than this.
pub const SAFE_LINK_CHARACTERS: usize = 8_000;
pub(crate) const TASKS: usize = 1_000_000;
pub(crate) const MACHINES: usize = 20_000;
/// In an imported matrix, or on a graph's edges. Each is kept under a name, which takes about 100 bytes.
pub(crate) const TIMES: usize = 4_000_000;
pub(crate) const NESTING: usize = 64;
/// A name is repeated for every copy, so a long one would multiply with `count`.
pub(crate) const NAME_CHARACTERS: usize = 512;
/// With these two, no sum of `price × work / speed` can overflow.
pub(crate) const LARGEST_NUMBER: f64 = 1e30;
pub(crate) const SMALLEST_DIVISOR: f64 = 1e-30;
