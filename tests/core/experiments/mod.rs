//! Comparisons, sweeps and generators.

mod catalogue;
