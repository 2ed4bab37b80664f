//! The flags that experiments share. Their comments are the text of `--help`.

use crate::cli::values::seconds;
use crate::script;
use clap::Args;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// What comparisons and sweeps both take.
#[derive(Args)]
pub(super) struct RunArgs {
    /// plan, place, queue, colocate or admit [default: plan]
    #[arg(long, value_name = "NAME")]
    pub lab: Option<String>,
    /// The policies to run, with commas between [default: all of the lab's]
    #[arg(long, visible_alias = "policy", value_name = "NAMES", value_delimiter = ',')]
    pub policies: Vec<String>,
    /// Your own policy, in Python, to run beside them
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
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

impl RunArgs {
    /// `listed` are those that would run without a script. None stands for all.
    pub(super) fn and_script(&self, listed: &[String]) -> Vec<String> {
        let script = (self.script.is_some() && !listed.is_empty()).then(|| script::POLICY.into());
        listed.iter().cloned().chain(script).collect()
    }
}

/// Reads `NAME=TEXT`.
pub(super) fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or(say!("put = between the name and the value"))?;
    Ok((name.trim().into(), value.into()))
}
