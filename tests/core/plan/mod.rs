//! Plan's switches, tuned search and baselines, with pipelines and bills.

mod baselines;
mod large;
mod mixed;
mod properties;
