//! `beamlab compare`, `sweep` and `generate`. The comments on the flags are the text of `--help`.

mod compare;
mod generate;
mod output;
mod pool;
mod sweep;

use super::args::seconds;
use crate::base::problem::Problems;
use clap::{Args, Subcommand};
use std::num::NonZeroUsize;

#[derive(Subcommand)]
pub enum Command {
    /// Run several policies on one scenario
    Compare(compare::CompareArgs),
    /// Vary a setting, a generator's parameter or a log's batches, over seeds and policies
    Sweep(Box<sweep::SweepArgs>),
    /// Print a random scenario
    Generate(generate::GenerateArgs),
}

/// What comparisons and sweeps both take.
#[derive(Args)]
struct RunArgs {
    /// plan, place, queue, colocate or admit [default: plan]
    #[arg(long, value_name = "NAME")]
    lab: Option<String>,
    /// The policies to run, with commas between [default: all of the lab's]
    #[arg(long, visible_alias = "policy", value_name = "NAMES", value_delimiter = ',')]
    policies: Vec<String>,
    /// Stop each run after this many steps
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Stop each run after this long [default: 10, unless there is a step budget]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Also report how long each run took, which varies from one time to the next
    #[arg(long)]
    timed: bool,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(command: Command) -> Result<String, Problems> {
    match command {
        Command::Compare(args) => compare::run(&args),
        Command::Sweep(args) => sweep::run(&args),
        Command::Generate(args) => generate::run(&args),
    }
}

/// Reads `NAME=TEXT`.
fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("put = between the name and the value")?;
    Ok((name.trim().into(), value.into()))
}
