//! The policies with one shared line. Each is a `line::Rules`.

pub(super) mod conservative;
pub(super) mod drf;
pub(super) mod easy;
pub(super) mod fcfs;
pub(super) mod mlfq;
pub(super) mod priority;
pub(super) mod script;
pub(super) mod sjf;
pub(super) mod srtf;
pub(super) mod time_slice;
