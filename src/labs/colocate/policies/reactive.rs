//! ProSched without knowledge (ASC): spread the tasks, watch them, and migrate out of conflicts.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::colocate::run::{Among, Explain, Knowledge, Line, Method, Pick, Rules, State, start};

pub(super) const POLICY: Policy = Policy {
    name: "reactive",
    summary: say!(const "Knows nothing in advance, and migrates when the monitor reports a conflict."),
    start: |cluster| start(cluster, Method { rules: RULES, pseudocode: PSEUDOCODE, pick }),
};

const RULES: Rules = Rules { knowledge: Knowledge::Nothing, waits_out_conflicts: false, migrates: true };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "for each waiting task, in order of arrival:")),
    (Line::Start, say!(const "  start it on the host with the fewest tasks")),
    (Line::Wait, say!(const "  with no free slot, wait")),
];

pub(super) fn pick(state: &mut State, position: usize) -> Pick {
    let hosts = state.hosts_for(state.queue.waiting[position].task);
    let host = hosts.min_by_key(|host| host.tasks.len()).expect("the task fits some host");
    let explain: Explain = |time, task, host| {
        say!(
            "At {time}, {task} starts on {host}: no host with a free slot has fewer tasks.",
            time,
            task,
            host
        )
    };
    Pick { position, host: host.id, among: Among::Hosts, line: Line::Start, explain }
}
