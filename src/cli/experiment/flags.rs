//! The flags that experiments share. Their comments are the text of `--help`.

use crate::cli::values::seconds;
use clap::Args;
use std::num::NonZeroUsize;

/// What comparisons and sweeps both take.
#[derive(Args)]
pub(super) struct RunArgs {
    /// plan, place, queue, colocate or admit [default: plan]
    #[arg(long, value_name = "NAME")]
    pub lab: Option<String>,
    /// The policies to run, with commas between [default: all of the lab's]
    #[arg(long, visible_alias = "policy", value_name = "NAMES", value_delimiter = ',')]
    pub policies: Vec<String>,
    /// Stop each run after this many steps
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Stop each run after this long [default: 10, unless there is a step budget]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<f64>,
    /// Also report how long each run took, which varies from one time to the next
    #[arg(long)]
    pub timed: bool,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
}

/// Reads `NAME=TEXT`.
pub(super) fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or(say!("put = between the name and the value"))?;
    Ok((name.trim().into(), value.into()))
}
