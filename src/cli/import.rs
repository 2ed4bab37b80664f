//! `beamlab import`. The comments on the flags are the text of `--help`.

use super::args::seconds;
use super::{files, say};
use crate::base::json;
use crate::base::problem::Problems;
use crate::import::{Contents, Imported, Jobs, LogOptions};
use crate::scenario::Scenario;
use clap::Args;
use std::path::PathBuf;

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

pub fn run(args: &ImportArgs) -> Result<String, Problems> {
    let mut base = args.into.as_deref().map(files::read_scenario).transpose()?;
    if let Some(base) = base.as_mut().filter(|_| args.replace) {
        base.tasks.clear();
    }
    let mut whole = base.map(|scenario| Imported { scenario, notes: Vec::new() });
    for file in &args.files {
        let mut part = match files::read(file)? {
            Contents::Scenario(scenario) => Imported { scenario, notes: Vec::new() },
            Contents::Log(log) => log.import(args.log_options())?,
        };
        if args.files.len() > 1 {
            part.notes.iter_mut().for_each(|note| *note = format!("{}: {note}", file.display()));
        }
        match &mut whole {
            Some(whole) => whole.add(part),
            None => whole = Some(part),
        }
    }
    let Imported { scenario, notes } = whole.expect("clap asks for a file");
    let scenario: Scenario = scenario.validated()?;
    notes.iter().for_each(|note| say(note));
    Ok(json::readable(&scenario))
}
