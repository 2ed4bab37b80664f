//! The commands and their flags. The comments here are the text of `--help`.

use super::import::ImportArgs;
use super::values::seconds;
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
    /// Place pods on labelled nodes
    Place(SolveArgs),
    /// Dispatch tasks with deadlines and priorities as they arrive
    Queue(SolveArgs),
    /// Run tasks beside neighbours that slow them down
    Colocate(SolveArgs),
    /// Admit two streams of jobs to one pool
    Admit(SolveArgs),
    #[command(flatten)]
    Experiment(super::experiment::Command),
    #[command(flatten)]
    Export(super::export::Command),
    #[command(flatten)]
    Lesson(super::lesson::Command),
    /// Turn logs, tables, cluster dumps, workflows and scenarios into one scenario
    Import(ImportArgs),
    /// Print a scenario that comes with Beamlab, or list them
    Example {
        /// Its name in the list
        name: Option<String>,
    },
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
    /// The policy to run [default: best for plan, else the lab's first]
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
