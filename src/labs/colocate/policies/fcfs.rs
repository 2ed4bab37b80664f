//! First come, first served.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::colocate::run::{Among, Explain, Knowledge, Line, Method, Pick, Rules, State, start};

pub(super) const POLICY: Policy = Policy {
    name: "fcfs",
    summary: say!(const "The next waiting task takes the first free slot."),
    start: |cluster| start(cluster, Method { rules: RULES, pseudocode: PSEUDOCODE, pick }),
};

const RULES: Rules = Rules { knowledge: Knowledge::Nothing, waits_out_conflicts: false, migrates: false };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "for each waiting task, in order of arrival:")),
    (Line::Start, say!(const "  start it in the first free slot")),
    (Line::Wait, say!(const "  with none, wait")),
];

fn pick(state: &mut State, position: usize) -> Pick {
    let host = state.hosts_for(state.queue.waiting[position].task).next().expect("the task fits some host");
    let explain: Explain = |time, task, host| {
        say!(
            "At {time}, {task} starts on {host}: it is next, and that is the first free slot.",
            time,
            task,
            host
        )
    };
    Pick { position, host: host.id, among: Among::Hosts, line: Line::Start, explain }
}
