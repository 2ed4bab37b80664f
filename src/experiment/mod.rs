//! Comparisons and sweeps, over any lab. `docs/experiments.md` is their manual.
//!
//! An experiment is a list of runs that share nothing, so each front end spreads them over its own threads
//! or workers, and hands the outcomes back to be summed up.

mod budget;
pub mod compare;
mod figures;
pub mod form;
mod job;
pub mod ready;
pub mod sweep;

pub use budget::Budget;
pub use compare::{Comparison, Contest};
pub use figures::{Cell, Column, Digest, Figures};
pub use job::{Job, Opened, Tab, View, Want, run};
pub use sweep::{Design, Results, Sweep};

use crate::base::problem::Problem;
use crate::labs::menu;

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

/// Fails if there are runs, and each has an error.
fn check_any_ran<'a>(errors: impl Iterator<Item = Option<&'a str>>) -> Result<(), Problem> {
    let Some(first) = errors.collect::<Option<Vec<_>>>().and_then(|all| all.first().copied()) else {
        return Ok(());
    };
    let (cause, remedy) =
        first.trim_end_matches('.').rsplit_once(". ").unwrap_or((first, "Change the scenario"));
    Err(Problem::new("every run was refused", cause, remedy))
}

/// Whether values differ by this factor, and suit a logarithmic axis.
fn spans(values: impl Iterator<Item = f64>, factor: f64) -> bool {
    let (least, most) = extent(values);
    least > 0.0 && most >= factor * least
}

/// The least and the greatest.
fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values
        .fold((f64::INFINITY, f64::NEG_INFINITY), |(least, most), value| (value.min(least), value.max(most)))
}
