//! The commands and their flags. The comments here are the text of `--help`.

use crate::base::number;
use crate::import::{Jobs, LogOptions};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// A playground for cluster scheduling
#[derive(Parser)]
#[command(name = "beamlab", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the Pareto front of finish time against cost
    Plan(SolveArgs),
    /// Turn workload logs (SWF, plain or gzipped) and scenarios into one scenario
    Import(ImportArgs),
    /// Print the fragment that opens a scenario in the app
    Link {
        /// A scenario in JSON or YAML, or - for standard input
        file: PathBuf,
    },
    /// Print the JSON Schema of a scenario
    Schema,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A scenario in JSON or YAML, or - for standard input
    pub file: PathBuf,
    /// The policy to run [default: the lab's first]
    #[arg(long, value_name = "NAME")]
    pub policy: Option<String>,
    /// Stop after this long [default: 60, unless --steps is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<f64>,
    /// Stop after this many steps
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ImportArgs {
    /// Logs or scenarios, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Add to this scenario, keeping its machines, tasks and settings
    #[arg(long, value_name = "SCENARIO")]
    pub into: Option<PathBuf>,
    /// Drop the tasks of the --into scenario first
    #[arg(long, requires = "into")]
    pub replace: bool,
    /// Take only the first N usable jobs of a log
    #[arg(long, value_name = "N", conflicts_with = "window")]
    first: Option<u32>,
    /// Take one batch: the jobs submitted within one window of this length
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    window: Option<f64>,
    /// Which batch, counting the windows that hold a job from 1 [default: the first with 5 or 6 jobs]
    #[arg(long, value_name = "K", requires = "window")]
    batch: Option<u32>,
    /// Treat every job as needing one core
    #[arg(long)]
    single_core: bool,
}

impl ImportArgs {
    pub fn log_options(&self) -> LogOptions {
        let batch = self.window.map(|window| Jobs::Batch { window, number: self.batch });
        LogOptions {
            jobs: batch.or(self.first.map(Jobs::First)).unwrap_or_default(),
            single_core: self.single_core,
        }
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    number::parse(text).filter(|&seconds| seconds >= 0.0).ok_or("give a number of seconds, 0 or more")
}
