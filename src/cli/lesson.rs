//! `beamlab check`. The comments on the flags are the text of `--help`.

use crate::base::problem::Problems;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<String, Problems> {
    match command {}
}
