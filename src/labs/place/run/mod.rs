//! The state of a run, and one step of it.

mod census;
mod checks;
mod decision;
mod diagnosis;
mod eviction;
mod handover;
mod nodes;
mod preemption;
mod queue;
mod retry;
mod scoring;
mod scripted;
mod state;
mod stay;
mod step;
mod surroundings;
mod waiting;
pub(crate) mod what_if;

pub(crate) use checks::Check;
pub(crate) use decision::Decision;
pub(crate) use diagnosis::{Cause, Diagnosis, Remedy};
pub(crate) use nodes::Lack;
pub(crate) use preemption::{Criterion, Eviction, Preemption};
pub(crate) use scoring::{Method, Part, Role, Scored, Scoring, beats, best, differ};
pub(crate) use state::Placing;
pub(crate) use stay::{Phase, Stay};
pub(crate) use step::{Line, Reading, Step};

use crate::base::problem::Problem;
use crate::labs::{LabRun, Policy, Status, Stepper};
use crate::scenario::Cluster;
use crate::script::{self, Failure};
use what_if::Inquiry;

/// The plain looks at a node that take well under a millisecond.
const LOOKS_A_STRIDE: u64 = 50_000;

pub(crate) struct PlacePolicy {
    pub listing: Policy,
    pub method: Method,
}

impl PlacePolicy {
    pub(crate) const fn of<S: Scoring>() -> Self {
        let listing =
            Policy { name: S::NAME, summary: S::SUMMARY, start: |cluster| start(cluster, Method::of::<S>()) };
        Self { listing, method: Method::of::<S>() }
    }
}

fn start(cluster: Cluster, method: Method) -> Result<Box<dyn LabRun>, Problem> {
    Ok(match cluster.scenario().place.what_if.clone() {
        Some(what_if) => Box::new(Inquiry::new(cluster, method, &what_if)?),
        None => Box::new(Placing::new(cluster, method)?),
    })
}

impl Stepper for Placing {
    fn step(&mut self) {
        self.advance();
    }

    fn status(&self) -> Status {
        let is_milestone = match self.latest {
            Step::Pending(_) | Step::Preempted { .. } | Step::Down { .. } => true,
            Step::Placed { stay, .. } => self.stays[stay].breaks_a_rule,
            Step::Checked(reading) => reading.wanted != reading.before,
            Step::Begin | Step::StoodBy | Step::Finished { .. } | Step::Up { .. } => false,
        };
        let is_finished = self.is_finished();
        Status { step: self.steps, stage: 0, is_milestone, ends_stage: is_finished, is_finished }
    }

    fn failure(&self) -> Option<Failure> {
        self.scripted.script.as_ref()?.failure()
    }

    fn stride(&self) -> u64 {
        if self.scripted.script.is_some() {
            return script::STRIDE;
        }
        (LOOKS_A_STRIDE / self.method.step_cost(self.model.node_count())).max(2)
    }

    fn footprint(&self) -> usize {
        self.bytes()
    }
}
