//! Hosts in turn.

use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::colocate::run::{Among, Explain, Knowledge, Line, Method, Pick, Rules, State, start};

pub(super) const POLICY: Policy = Policy {
    name: "round-robin",
    summary: say!(const "The hosts take tasks in turn, and nothing migrates."),
    start: |cluster| start(cluster, Method { rules: RULES, pseudocode: PSEUDOCODE, pick }),
};

const RULES: Rules = Rules { knowledge: Knowledge::Nothing, waits_out_conflicts: false, migrates: false };

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Loop, say!(const "for each waiting task, in order of arrival:")),
    (Line::Start, say!(const "  start it on the next host in turn that has a free slot")),
    (Line::Wait, say!(const "  with none, wait")),
];

fn pick(state: &mut State, position: usize) -> Pick {
    let hosts = || state.hosts_for(state.queue.waiting[position].task).map(|host| host.id);
    let later = hosts().find(|&host| Some(host) > state.last_host);
    let host = later.or_else(|| hosts().next()).expect("the task fits some host");
    let explain: Explain = |time, task, host| {
        say!(
            "At {time}, {task} starts on {host}: that is the next host in turn with a free slot.",
            time,
            task,
            host
        )
    };
    Pick { position, host, among: Among::Hosts, line: Line::Start, explain }
}
