//! The flags that only `beamlab place` has. The comments on them are the text of `--help`.

use crate::scenario::Scenario;
use crate::scenario::settings::place::WhatIf;
use clap::Args;

#[derive(Args)]
pub(super) struct PlaceArgs {
    /// What if these nodes go? Give a node's name or a label, once or several times
    #[arg(long, value_name = "NAME|KEY=VALUE", group = "question")]
    drain: Vec<String>,
    /// How many more of this pod fit?
    #[arg(long, value_name = "TASK", group = "question")]
    fit: Option<String>,
    /// How many more nodes like this one leave nothing pending?
    #[arg(long, value_name = "MACHINE", group = "question")]
    grow: Option<String>,
    /// Which nodes can go with nothing stranded? A heuristic that tries the dearest first
    #[arg(long, group = "question")]
    shrink: bool,
    /// Say why this pod went where it did; with --json, give each node's scores too
    #[arg(long, value_name = "TASK")]
    explain: Option<String>,
}

impl PlaceArgs {
    pub(super) fn put_to(&self, scenario: &mut Scenario) {
        scenario.place.explained.clone_from(&self.explain);
        scenario.place.what_if =
            WhatIf::given(&self.drain, self.fit.as_deref(), self.grow.as_deref(), self.shrink).pop();
    }
}
