//! Reactive towards a task that it has never seen, and informed by history afterwards.

use super::{informed, reactive};
use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::colocate::run::{Explain, Knowledge, Line, Method, Pick, Rules, State, start};

pub(super) const POLICY: Policy = Policy {
    name: "learning",
    summary: say!(const "Reactive for a task with no history, and informed by its history afterwards."),
    start: |cluster| start(cluster, Method { rules: RULES, pseudocode: PSEUDOCODE, pick }),
};

const RULES: Rules = Rules { knowledge: Knowledge::History, waits_out_conflicts: true, migrates: true };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "for each waiting task, in order of arrival:")),
    (Line::StartAlone, say!(const "  with a history, start it on an empty host")),
    (Line::StartBeside, say!(const "    or else where the overlapping phases have the best affinity")),
    (Line::Start, say!(const "  with no history, start it on the host with the fewest tasks")),
    (Line::Wait, say!(const "  if every host is full or would conflict, wait and let others pass")),
];

fn pick(state: &mut State, position: usize) -> Pick {
    if state.knows(state.queue.waiting[position].task) {
        informed::pick(state, position)
    } else {
        let explain: Explain = |time, task, host| {
            say!(
                "At {time}, {task} starts on {host}: it has no history, and no host with a free slot has fewer tasks.",
                time,
                task,
                host
            )
        };
        Pick { explain, ..reactive::pick(state, position) }
    }
}
