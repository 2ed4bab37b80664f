//! The user's own rule.

use crate::base::problem::Problem;
use crate::base::wording::Wording;
use crate::labs::place::model::{Offer, Reads};
use crate::labs::place::run::{Decision, Line, Method, Part, Placing, Scoring};
use crate::labs::{LabRun, Policy};
use crate::scenario::Cluster;
use crate::script::{self, Script};

pub(super) const POLICY: Policy = Policy { name: script::POLICY, summary: script::SUMMARY, start };

/// The filters alone. They also place the pods whose node is given.
struct Filters;

impl Scoring for Filters {
    const NAME: &str = script::POLICY;
    const SUMMARY: Wording = script::SUMMARY;
    const READS: Reads = Reads::Rules;
    const PSEUDOCODE: &[(Line, Wording)] = &[
        (Line::EachPod, say!(const "for each pod, by arrival:")),
        (Line::Filter, say!(const "  keep the nodes that meet its rules, have room and no taint against it")),
        (Line::Pend, say!(const "  if none is left, or every score is None, it is pending")),
        (Line::Pick, say!(const "  else pick the lowest score")),
    ];
    const PARTS: &[Part] = &[];
    type Score = [f64; 0];

    fn scorer(_: &Decision) -> impl Fn(&Offer) -> Self::Score {
        |_| []
    }
}

fn start(cluster: Cluster) -> Result<Box<dyn LabRun>, Problem> {
    let settings = &cluster.scenario().place;
    if settings.what_if.is_some() {
        let cause = say!("a question tries pods out, which a script's globals would remember");
        return Err(Problem::new(say!("the policy"), cause, say!("Ask it under a built-in policy")));
    }
    let script = Some(Script::new(&settings.script));
    let mut run = Placing::new(cluster, Method::of::<Filters>())?;
    run.scripted.script = script;
    Ok(Box::new(run))
}
