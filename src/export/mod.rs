//! Results in other people's formats.

use crate::base::problem::Problems;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {}

/// Returns JSON. `seconds` reads a clock.
pub fn run(job: Job, _seconds: &dyn Fn() -> f64) -> Result<String, Problems> {
    match job {}
}
