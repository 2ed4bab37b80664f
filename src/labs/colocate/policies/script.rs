//! The user's own rule.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::colocate::run::{Knowledge, Line, Method, Rules, start_with};
use crate::script::{self, Script};

pub(super) const POLICY: Policy = Policy {
    name: script::POLICY,
    summary: script::SUMMARY,
    start: |cluster| {
        let script = Script::new(&cluster.scenario().colocate.script);
        let pick = |_: &mut _, _| unreachable!("the script picks");
        start_with(cluster, Method { rules: RULES, pseudocode: PSEUDOCODE, pick }, Some(script))
    },
};

const RULES: Rules = Rules { knowledge: Knowledge::Phases, waits_out_conflicts: false, migrates: false };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "for each waiting task, in order of arrival:")),
    (Line::Start, say!(const "  start it on the host with a free slot and the lowest score")),
    (Line::Wait, say!(const "  with none, wait until a host changes")),
];
