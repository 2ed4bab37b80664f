//! Comparisons, sweeps and generators.

mod catalogue;
mod commands;
mod comparisons;
mod sharing;
mod sweeps;
