//! `beamlab import`. The comments on the flags are the text of `--help`.

use super::args::seconds;
use super::{files, say};
use crate::base::json;
use crate::base::problem::Problems;
use crate::import::{self, Base, Imported, Jobs, LogOptions, Options, Rows};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct ImportArgs {
    /// Files of any known format, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Add to this scenario, keeping its machines, tasks and settings
    #[arg(long, value_name = "SCENARIO")]
    pub into: Option<PathBuf>,
    /// Replace the --into scenario's tasks if the files bring tasks, and its machines if they bring machines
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
    /// Give each job of a log a deadline of this many times its run time
    #[arg(long, value_name = "TIMES", allow_negative_numbers = true)]
    deadline_factor: Option<f64>,
    /// Add the machines that a log or a workflow ran on; a log's cluster becomes one wide machine
    #[arg(long)]
    own_machines: bool,
}

impl ImportArgs {
    fn options(&self) -> Options {
        let batch = self.window.map(|window| Jobs::Batch { window, number: self.batch });
        let log = LogOptions {
            jobs: batch.or(self.first.map(Jobs::First)).unwrap_or_default(),
            single_core: self.single_core,
            deadline_factor: self.deadline_factor,
        };
        Options { log, own_machines: self.own_machines }
    }
}

pub fn run(args: &ImportArgs) -> Result<String, Problems> {
    let rows = if args.replace { Rows::Replace } else { Rows::Add };
    let base = args.into.as_deref().map(files::read_scenario).transpose()?;
    let base = base.map(|scenario| Base { scenario, machines: rows, tasks: rows });
    let options = args.options();
    let sources = args.files.iter().map(|file| files::read(file, &options)).collect::<Result<Vec<_>, _>>()?;
    let Imported { scenario, notes } = import::join(&sources, base)?;
    notes.iter().for_each(|note| say(note));
    let own = sources.iter().find_map(|source| source.contents.own_machines());
    if let Some(own) = own.filter(|_| scenario.machines.is_empty()) {
        say(&format!(
            "There are no machines yet. --own-machines adds {}; --into takes a scenario's.",
            own.description
        ));
    }
    Ok(json::readable(&scenario))
}
