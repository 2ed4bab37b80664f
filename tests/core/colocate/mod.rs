//! Colocate.
