//! Comparisons and sweeps, over any lab. `docs/experiments.md` is their manual.
//!
//! An experiment is a list of runs that share nothing, so each front end spreads them over its own threads
//! or workers, and hands the outcomes back to be summed up.

mod budget;
mod figures;
pub mod ready;
pub mod sweep;

pub use budget::Budget;
pub use figures::{Column, Figures};
pub use sweep::{Design, Results, Sweep};

use crate::base::problem::{Problem, Problems};
use crate::labs::menu;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Job {}

/// Returns JSON. `seconds` reads a clock.
pub fn run(job: Job, _seconds: &dyn Fn() -> f64) -> Result<String, Problems> {
    match job {}
}

/// A result in words, for a terminal or the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub headline: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

/// The policies by these names, each once; all of the lab's for no names.
pub fn policies(lab: &str, names: &[String]) -> Result<Vec<String>, Problem> {
    menu::find(Some(lab), None)?;
    let mut policies = Vec::new();
    for name in names {
        menu::find(Some(lab), Some(name))?;
        if !policies.contains(name) {
            policies.push(name.clone());
        }
    }
    Ok(if names.is_empty() { menu::policies(lab).map(|item| item.policy.into()).collect() } else { policies })
}

/// For an experiment of which no run could start.
pub fn all_refused(first_error: &str) -> Problem {
    let cause = format!("every run was refused, the first for {}", first_error.trim_end_matches('.'));
    Problem::new("the experiment", cause, "Change the scenario or the policies")
}
