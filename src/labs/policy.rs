//! A lab is a list of policies, and a policy starts a run.

use super::run::LabRun;
use crate::base::problem::Problem;
use crate::base::wording::Wording;
use crate::scenario::Cluster;

pub struct Lab {
    pub name: &'static str,
    pub title: Wording,
    pub question: Wording,
    /// What its command does, for `beamlab --help`.
    pub command_help: Wording,
    /// The words on the button that runs to the next milestone.
    pub next_milestone: Wording,
    /// The first is the default.
    pub policies: &'static [Policy],
}

#[derive(Clone, Copy)]
pub struct Policy {
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: Wording,
    pub start: Start,
}

type Start = fn(Cluster) -> Result<Box<dyn LabRun>, Problem>;
