//! The methods that Plan's searches are measured against, one to a file.

pub mod aco;
pub mod brute_force;
pub mod heft;
pub mod max_min;
pub mod min_min;
pub mod nsga2;
pub mod round_robin;
pub mod waves;
